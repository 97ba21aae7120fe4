import { notFound } from '@/lib/platform/http/problem';
import { implement, type Context, type Operation } from '@/lib/platform/operations/operation';
import { addSite, changeSite, deleteSite, listSites, type SiteRow } from './contracts';
import { createSite, removeSite, reviseSite } from './edit';
import { readSiteRows } from './list';

async function rowOf(context: Context, siteId: number): Promise<SiteRow> {
  const [row] = await readSiteRows(context, siteId);
  if (!row) throw notFound('site');
  return row;
}

export const siteOperations: Operation[] = [
  implement(listSites, async (_, context) => ({ sites: await readSiteRows(context) })),

  implement(addSite, async ({ body }, context) => {
    const { siteId, checkId } = await createSite(context.projectId, body);
    return { ...(await rowOf(context, siteId)), check: checkId };
  }),

  implement(changeSite, async ({ params, body }, context) =>
    rowOf(context, await reviseSite(context.projectId, params.domain, body)),
  ),

  implement(deleteSite, ({ params }, { projectId }) => removeSite(projectId, params.domain)),
];
