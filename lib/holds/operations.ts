import { now } from '@/lib/platform/clock';
import { transaction } from '@/lib/platform/database/client';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { resolveRange } from '@/lib/platform/range';
import { holdWrites, listHolds, listPastMaintenance } from './contracts';
import type { HostNames } from './find';
import { HOLD_KINDS } from './input';
import { currentHolds, pastMaintenance } from './list';
import { addHold, changeHold, endHold, removeHold } from './save';

export const holdOperations = (hostNames: HostNames): Operation[] => [
  implement(listHolds, async ({ query }, { projectIds }) => ({
    holds: await currentHolds(projectIds, hostNames, query),
  })),

  implement(listPastMaintenance, async ({ query }, { projectIds }) => ({
    windows: await pastMaintenance(projectIds, resolveRange(query, '24h', now()), query),
  })),

  ...HOLD_KINDS.flatMap((kind) => [
    implement(holdWrites[kind].create, async ({ body }, { projectId, caller }) => ({
      id: await transaction((tx) => addHold(tx, projectId, kind, body, caller.name, hostNames)),
    })),
    implement(holdWrites[kind].update, ({ params, body }, { projectId }) =>
      transaction((tx) => changeHold(tx, projectId, kind, params.id, body, hostNames)),
    ),
    implement(holdWrites[kind].end, ({ params }, { projectId }) =>
      transaction((tx) => endHold(tx, projectId, kind, params.id)),
    ),
    implement(holdWrites[kind].remove, ({ params }, { projectId }) =>
      transaction((tx) => removeHold(tx, projectId, kind, params.id)),
    ),
  ]),
];
