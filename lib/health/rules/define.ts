import { eq } from 'drizzle-orm';
import { applyAlerts } from '@/lib/incidents/alerts';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { newId } from '@/lib/platform/ids';
import { publish } from '@/lib/platform/live/events';
import { invalidateRules, RULES_TOPIC } from './announce';
import type { RuleFields } from './fields';
import { withdrawAlerts } from './raise';
import { NONE_RAISED, rules, type Rule } from './schema';

/** Held by whatever writes definitions. */
export const RULES_LOCK = 'rules';

/** What a rule's alerts are made from. */
const MEANING = ['name', 'promql', 'forMs', 'severity', 'service', 'summary'] as const;
const DEFINITION = [...MEANING, 'everyMs', 'paused', 'source', 'archivedAt'] as const;

export function definitionOf(fields: RuleFields, source: Rule['source']) {
  const { service = null, summary = null, everyMs = null } = fields;
  return { ...fields, service, summary, everyMs, source, archivedAt: null };
}

export async function announceRules(tx: Database, changed: Pick<Rule, 'id' | 'projectId'>[]) {
  if (changed.length === 0) return;
  await publish(tx, RULES_TOPIC, null);
  await invalidateRules(tx, changed);
}

export function newRule(projectId: string, fields: RuleFields, source: Rule['source']) {
  const createdAt = now();
  const dueAt = fields.paused ? null : createdAt;
  return { ...definitionOf(fields, source), id: newId(), projectId, createdAt, dueAt };
}

function reasonToClear(old: Rule, next: Rule): string | undefined {
  if (next.archivedAt !== null) return 'the rule left kogut.toml';
  if (next.paused) return 'the rule was paused';
  if (MEANING.some((field) => old[field] !== next[field])) return 'the rule was changed';
}

/** Timers outlive any change but one of the query. They must then be seen to have run out again. */
function afresh(old: Rule, next: Rule): Partial<Rule> {
  const kept = old.promql === next.promql ? Object.entries(old.timers) : [];
  const timers = Object.fromEntries(kept.map(([series, { since }]) => [series, { since, firing: false }]));
  const shown = { instances: [], firing: 0, pending: 0, error: null, evaluatedAt: null };
  return { ...shown, timers, raised: NONE_RAISED, failingSince: null, tookMs: 0 };
}

/** Changes a locked rule, and says whether anything was different. */
export async function redefine(tx: Database, old: Rule, change: Partial<Rule>): Promise<boolean> {
  const next = { ...old, ...change };
  if (DEFINITION.every((field) => old[field] === next[field])) return false;
  const reason = reasonToClear(old, next);
  if (reason) await applyAlerts(tx, withdrawAlerts(old, reason, now()));
  const dueAt = next.paused || next.archivedAt !== null ? null : now();
  await tx
    .update(rules)
    .set({ ...change, ...(reason ? afresh(old, next) : {}), dueAt, claimedBy: null, turn: old.turn + 1 })
    .where(eq(rules.id, old.id));
  return true;
}
