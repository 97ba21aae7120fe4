import { and, eq } from 'drizzle-orm';
import { transaction } from '@/lib/platform/database/client';
import { notFound } from '@/lib/platform/http/problem';
import { invalidate } from '@/lib/platform/live/invalidate';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { newToken } from '@/lib/platform/secrets';
import { countAccepted } from '@/lib/platform/storage/ingest-counts';
import {
  addChange,
  createGithubSecret,
  deleteChange,
  deleteGithubSecret,
  deleteVercelSecret,
  getDeploy,
  getHooks,
  listChanges,
  receiveGithub,
  receiveVercel,
  reportChange,
  reportDeploy,
  setGithubFilters,
  setVercelSecret,
} from './contracts';
import { answerGithub } from './hooks/github';
import { readHooks, saveFilters, saveSecret } from './hooks/settings';
import { answerVercel } from './hooks/vercel';
import { pageOfChanges, requireDeploy } from './list';
import { markChange, markDeploy } from './mark';
import type { Recorded } from './record';
import { changes } from './schema';

function counted(endpoint: 'deploy' | 'change', recorded: Recorded): Recorded {
  if (recorded.isNew) countAccepted(endpoint);
  return recorded;
}

export const changeOperations: Operation[] = [
  implement(reportDeploy, async ({ body }, { projectId }) =>
    counted('deploy', await markDeploy(projectId, body)),
  ),
  implement(reportChange, async ({ body }, { projectId }) =>
    counted('change', await markChange(projectId, body)),
  ),
  implement(getDeploy, ({ params }, { projectIds }) => requireDeploy(projectIds, params.id)),

  implement(listChanges, ({ query }, { projectIds }) => pageOfChanges(projectIds, query)),
  implement(addChange, ({ body }, { projectId, caller }) =>
    markChange(projectId, { ...body, by: body.by ?? caller.name }),
  ),
  implement(deleteChange, ({ params }, { projectId }) =>
    transaction(async (tx) => {
      const { count } = await tx
        .delete(changes)
        .where(and(eq(changes.id, params.id), eq(changes.projectId, projectId)));
      if (count === 0) throw notFound('change');
      await invalidate(tx, projectId, ['changes']);
    }),
  ),

  implement(receiveGithub, (_, { request }) => answerGithub(request)),
  implement(receiveVercel, (_, { request }) => answerVercel(request)),

  implement(getHooks, readHooks),
  implement(setGithubFilters, ({ body }) => saveFilters(body)),
  implement(createGithubSecret, async () => {
    const secret = newToken('');
    await saveSecret('github', secret);
    return { secret };
  }),
  implement(setVercelSecret, ({ body }) => saveSecret('vercel', body.secret)),
  implement(deleteGithubSecret, () => saveSecret('github', null)),
  implement(deleteVercelSecret, () => saveSecret('vercel', null)),
];
