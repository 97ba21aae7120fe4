import { and, eq, isNull } from 'drizzle-orm';
import { applyAlerts } from '@/lib/incidents/alerts';
import { now } from '@/lib/platform/clock';
import { lock, type Database } from '@/lib/platform/database/client';
import { invalid, invalidFields, notFound, ownedByFile } from '@/lib/platform/http/problem';
import { announceServices } from '@/lib/services/announce';
import { ensureServices } from '@/lib/services/ensure';
import { announceRules, definitionOf, newRule, redefine, RULES_LOCK } from './define';
import { faultsOf } from './faults';
import type { RuleFields } from './fields';
import { withdrawAlerts } from './raise';
import { rules } from './schema';

/** Returns the rule that has the name already. */
async function prepare(tx: Database, projectId: string, fields: RuleFields) {
  const faults = faultsOf(fields);
  if (faults.length > 0) throw invalidFields(faults);
  if (fields.service) {
    await ensureServices(tx, projectId, [fields.service], 'panel');
    await announceServices(tx, projectId);
  }
  const [namesake] = await tx
    .select()
    .from(rules)
    .where(and(eq(rules.projectId, projectId), eq(rules.name, fields.name)));
  return namesake;
}

const nameTaken = () => invalid('name', 'is used by another rule', 409);

async function lockPanelRule(tx: Database, projectId: string, id: string) {
  await lock(tx, RULES_LOCK);
  const [rule] = await tx
    .select()
    .from(rules)
    .where(and(eq(rules.projectId, projectId), eq(rules.id, id), isNull(rules.archivedAt)))
    .for('update');
  if (!rule) throw notFound('rule');
  if (rule.source === 'file') throw ownedByFile('rule');
  return rule;
}

/** An archived rule of that name returns as the panel's. */
export async function addRule(tx: Database, projectId: string, fields: RuleFields): Promise<string> {
  await lock(tx, RULES_LOCK);
  const namesake = await prepare(tx, projectId, fields);
  if (namesake?.archivedAt === null) throw nameTaken();
  const rule = namesake ?? newRule(projectId, fields, 'panel');
  if (namesake) await redefine(tx, namesake, definitionOf(fields, 'panel'));
  else await tx.insert(rules).values(rule);
  await announceRules(tx, [rule]);
  return rule.id;
}

export async function changeRule(tx: Database, projectId: string, id: string, fields: RuleFields) {
  const rule = await lockPanelRule(tx, projectId, id);
  const namesake = await prepare(tx, projectId, fields);
  if (namesake && namesake.id !== id) {
    throw namesake.archivedAt === null ? nameTaken() : invalid('name', 'is kept by an archived rule', 409);
  }
  if (await redefine(tx, rule, definitionOf(fields, 'panel'))) await announceRules(tx, [rule]);
}

export async function removeRule(tx: Database, projectId: string, id: string) {
  const rule = await lockPanelRule(tx, projectId, id);
  await applyAlerts(tx, withdrawAlerts(rule, 'the rule was deleted', now()));
  await tx.delete(rules).where(eq(rules.id, id));
  await announceRules(tx, [rule]);
}
