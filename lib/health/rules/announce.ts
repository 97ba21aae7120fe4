import type { Database } from '@/lib/platform/database/client';
import { invalidate } from '@/lib/platform/live/invalidate';
import type { Rule } from './schema';

/** Wakes the workers after a definition has changed. */
export const RULES_TOPIC = 'rules';

export async function invalidateRules(tx: Database, changed: Pick<Rule, 'id' | 'projectId'>[]) {
  for (const project of new Set(changed.map(({ projectId }) => projectId))) {
    const own = changed.filter(({ projectId }) => projectId === project);
    await invalidate(tx, project, ['rules', ...own.map(({ id }) => `rule:${id}`)]);
  }
}
