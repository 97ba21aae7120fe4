import { now } from '@/lib/platform/clock';
import { transaction } from '@/lib/platform/database/client';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { resolveRange } from '@/lib/platform/range';
import { createRule, deleteRule, getRule, listRules, previewRule, updateRule } from './contracts';
import { preview } from './preview';
import { findRules, readRule } from './read';
import { addRule, changeRule, removeRule } from './save';

export const ruleOperations: Operation[] = [
  implement(listRules, ({ query }, { projectIds }) => findRules(projectIds, query)),
  // Before `getRule`, whose path would match it.
  implement(previewRule, ({ query }, { projectIds }) =>
    preview(projectIds, query, resolveRange(query, '24h', now())),
  ),
  implement(getRule, ({ params }, { projectIds }) => readRule(projectIds, params.id)),
  implement(createRule, async ({ body }, { projectId }) => ({
    id: await transaction((tx) => addRule(tx, projectId, body)),
  })),
  implement(updateRule, ({ params, body }, { projectId }) =>
    transaction((tx) => changeRule(tx, projectId, params.id, body)),
  ),
  implement(deleteRule, ({ params }, { projectId }) =>
    transaction((tx) => removeRule(tx, projectId, params.id)),
  ),
];
