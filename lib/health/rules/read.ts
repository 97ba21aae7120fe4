import { and, desc, eq, getTableColumns, inArray, isNull, sql } from 'drizzle-orm';
import { ruleAlertKey } from '@/lib/incidents/rule-key';
import { alerts } from '@/lib/incidents/schema';
import { db } from '@/lib/platform/database/client';
import { anyContains } from '@/lib/platform/database/search';
import { notFound } from '@/lib/platform/http/problem';
import type { Input, Output } from '@/lib/platform/operations/contract';
import type { getRule, listRules, RuleRow } from './contracts';
import { intervalOf } from './fields';
import { rules, type Rule } from './schema';

const MOST_ALERTS = 50;

const { timers: _timers, instances, ...rowColumns } = getTableColumns(rules);
export const ruleColumns = { ...rowColumns, instances };

type Stored = Omit<Rule, 'timers' | 'instances'>;

function stateOf(rule: Stored): RuleRow['state'] {
  if (rule.archivedAt !== null) return 'archived';
  if (rule.paused) return 'paused';
  if (rule.firing > 0) return 'firing';
  if (rule.error !== null) return 'failing';
  if (rule.pending > 0) return 'pending';
  return rule.evaluatedAt === null ? 'new' : 'quiet';
}

function rowOf<Row extends Stored>(rule: Row) {
  return {
    ...rule,
    project: rule.projectId,
    state: stateOf(rule),
    intervalMs: intervalOf(rule),
    managed: rule.source === 'file',
  };
}

export const liveRulesIn = (projectIds: string[]) =>
  and(inArray(rules.projectId, projectIds), isNull(rules.archivedAt));

export async function findRules(
  projectIds: string[],
  { search, limit, offset }: Input<typeof listRules>['query'],
): Promise<Output<typeof listRules>> {
  const matches = search ? anyContains([rules.name, rules.service, rules.promql], search) : sql`true`;
  const [page, [tally]] = await Promise.all([
    db()
      .select(rowColumns)
      .from(rules)
      .where(and(liveRulesIn(projectIds), matches))
      .orderBy(sql`firing = 0, error is null, pending = 0, paused, lower(name), id`)
      .limit(limit)
      .offset(offset),
    db()
      .select({
        all: sql<number>`count(*)`,
        total: sql<number>`count(*) filter (where ${matches})`,
        firing: sql<number>`count(*) filter (where firing > 0)`,
        failing: sql<number>`count(error)`,
      })
      .from(rules)
      .where(liveRulesIn(projectIds)),
  ]);
  const { total, ...counts } = tally!;
  return { rules: page.map(rowOf), total, counts };
}

/** An archived one too, since old incidents lead to it. */
export async function readRule(projectIds: string[], id: string): Promise<Output<typeof getRule>> {
  const [rule] = await db()
    .select(ruleColumns)
    .from(rules)
    .where(and(inArray(rules.projectId, projectIds), eq(rules.id, id)));
  if (!rule) throw notFound('rule');
  const past = await db()
    .select()
    .from(alerts)
    .where(sql`starts_with(${alerts.key}, ${ruleAlertKey(id, '')})`)
    .orderBy(desc(alerts.startedAt))
    .limit(MOST_ALERTS);
  return { ...rowOf(rule), alerts: past.map((alert) => ({ ...alert, incident: alert.incidentId })) };
}
