import { and, eq } from 'drizzle-orm';
import { transaction } from '@/lib/platform/database/client';
import { notFound, Problem } from '@/lib/platform/http/problem';
import { invalidate } from '@/lib/platform/live/invalidate';
import { implement, type Context, type Operation } from '@/lib/platform/operations/operation';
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

function forAllProjects({ caller }: Context, change: () => Promise<void>): Promise<void> {
  if (caller.projectIds)
    throw new Problem(403, 'webhooks serve every project, so a caller limited to some cannot change them');
  return change();
}

export const changeOperations: Operation[] = [
  implement(reportDeploy, async ({ body }, { projectId }) =>
    counted('deploy', await markDeploy(projectId, body)),
  ),
  implement(reportChange, async ({ body }, { projectId }) =>
    counted('change', await markChange(projectId, body)),
  ),
  implement(getDeploy, async ({ params }, { projectIds }) => ({
    ...(await requireDeploy(projectIds, params.id)),
    verdict: 'unknown' as const,
  })),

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
  implement(setGithubFilters, ({ body }, context) => forAllProjects(context, () => saveFilters(body))),
  implement(createGithubSecret, async (_, context) => {
    const secret = newToken('');
    await forAllProjects(context, () => saveSecret('github', secret));
    return { secret };
  }),
  implement(setVercelSecret, ({ body }, context) =>
    forAllProjects(context, () => saveSecret('vercel', body.secret)),
  ),
  implement(deleteGithubSecret, (_, context) => forAllProjects(context, () => saveSecret('github', null))),
  implement(deleteVercelSecret, (_, context) => forAllProjects(context, () => saveSecret('vercel', null))),
];
