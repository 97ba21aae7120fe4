import { now } from '@/lib/platform/clock';
import { transaction } from '@/lib/platform/database/client';
import { ownedByFile } from '@/lib/platform/http/problem';
import { may } from '@/lib/platform/operations/caller';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { resolveRange } from '@/lib/platform/range';
import {
  createCheck,
  deleteCheck,
  getCheck,
  getCheckDetail,
  getCheckHistory,
  pauseCheck,
  testCheck,
  tryCheck,
  updateCheck,
} from './contracts';
import { inputOf, presentInput, probed, unmasked } from './definition';
import { deleteChecks } from './delete';
import { addCheck, changeCheck, setPaused } from './edit';
import { lockPanelCheck, requireCheck } from './find';
import { tryWhereItRuns } from './hosted/try-check';
import { readDetail } from './read-detail';
import { readHistory } from './read-history';
import { toCheckRow } from './row';

export const checkOperations: Operation[] = [
  implement(createCheck, async ({ body }, { projectId }) => ({
    id: await transaction((tx) => addCheck(tx, projectId, body)),
  })),

  implement(getCheck, async ({ params }, { caller, projectIds, whyReadOnly }) => {
    const check = await requireCheck(projectIds, params.id);
    const reader = may(caller, 'write') && !whyReadOnly ? 'writer' : 'viewer';
    return { ...toCheckRow(check), input: presentInput(check, reader) };
  }),

  implement(updateCheck, ({ params, body }, { projectId }) =>
    transaction((tx) => changeCheck(tx, projectId, params.id, body)),
  ),

  implement(deleteCheck, ({ params }, { projectId }) =>
    transaction(async (tx) => deleteChecks(tx, [await lockPanelCheck(tx, projectId, params.id)])),
  ),

  implement(pauseCheck, ({ params, body }, { projectId }) =>
    transaction((tx) => setPaused(tx, projectId, params.id, body.paused)),
  ),

  implement(tryCheck, async ({ query, body }, { projectId }) => {
    const edited = query.id === undefined ? null : await requireCheck([projectId], query.id);
    // Its secrets are hidden from everyone, and a body of the caller's own could have them echoed.
    if (edited?.source === 'file') throw ownedByFile('check');
    return tryWhereItRuns(projectId, probed(unmasked(body, edited && inputOf(edited))));
  }),

  implement(testCheck, async ({ params }, { projectId }) =>
    tryWhereItRuns(projectId, probed(inputOf(await requireCheck([projectId], params.id)))),
  ),

  implement(getCheckDetail, async ({ params, query }, { projectIds }) =>
    readDetail(await requireCheck(projectIds, params.id), resolveRange(query, '24h', now())),
  ),

  implement(getCheckHistory, async ({ params, query }, { projectIds }) =>
    readHistory(await requireCheck(projectIds, params.id), query.before, query.limit),
  ),
];
