import { listChecks } from '@/lib/checks/contracts';
import { readEnvironments } from '@/lib/health/map/traits';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { resolveRange } from '@/lib/platform/range';
import { requireService } from '@/lib/services/find';
import * as contracts from './contracts';
import { deleteServiceWithChecks } from './delete-service';
import { findChecks } from './list-checks';
import { pageOfServicesWithStats } from './list-services';
import { readOverview } from './read-overview';
import { readService } from './read-service';
import { readSettings } from './read-settings';
import { readSummary } from './read-summary';
import { readIncidentVisitors } from './read-visitors';
import { searchProject } from './search';

export const overviewOperations: Operation[] = [
  implement(contracts.getSummary, (_input, context) => readSummary(context)),

  implement(contracts.getOverview, ({ query }, { projectIds }) =>
    readOverview(projectIds, resolveRange(query, '24h', now())),
  ),

  implement(contracts.getIncidentVisitors, async ({ params, query }, { projectIds }) => ({
    visitors: await readIncidentVisitors(projectIds, params.id, resolveRange(query, '24h', now())),
  })),

  implement(contracts.listServices, async ({ query }, { projectIds }) => {
    const range = resolveRange(query, '24h', now());
    const [page, environments] = await Promise.all([
      pageOfServicesWithStats(projectIds, query, range),
      readEnvironments(projectIds),
    ]);
    return { range, environments, ...page };
  }),

  implement(contracts.getService, async ({ params, query }, { projectIds }) =>
    readService(
      await requireService(db(), projectIds, params.name),
      query,
      resolveRange(query, '24h', now()),
    ),
  ),

  implement(contracts.deleteService, ({ params }, { projectId }) =>
    deleteServiceWithChecks(projectId, params.name),
  ),

  implement(listChecks, ({ query }, { projectIds }) => findChecks(projectIds, query)),

  implement(contracts.search, ({ query }, { projectIds }) => searchProject(projectIds, query.q)),

  implement(contracts.getSettings, (_input, context) => readSettings(context)),
];
