import { readHostCharts, readWorkloadUsage } from '@/lib/hosts/charts';
import { exposeConnectedAgents } from '@/lib/hosts/connected';
import * as contracts from '@/lib/hosts/contracts';
import { requireHost } from '@/lib/hosts/find';
import { installCommand } from '@/lib/hosts/install';
import { pageOfHosts } from '@/lib/hosts/list';
import { issueHostToken, saveHostAlerts } from '@/lib/hosts/save';
import { now } from '@/lib/platform/clock';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { publicOrigin } from '@/lib/platform/operations/public-origin';
import { resolveRange, type RangeQuery } from '@/lib/platform/range';
import { getNode, listNodes } from './contracts';
import { deleteHostWithHistory } from './delete';
import { readNode, readNodes } from './nodes';
import { readHost } from './read';

exposeConnectedAgents();

const rangeOf = (query: RangeQuery) => resolveRange(query, '24h', now());

export const hostOperations: Operation[] = [
  implement(contracts.listHosts, ({ query }, { projectIds }) => pageOfHosts(projectIds, query)),

  implement(contracts.getHost, async ({ params, query }, { projectIds }) =>
    readHost(await requireHost(projectIds, params.name), rangeOf(query)),
  ),

  implement(listNodes, async ({ query }, { projectIds }) => ({ nodes: await readNodes(projectIds, query) })),

  implement(getNode, ({ params }, { projectIds }) => readNode(projectIds, params.name)),

  implement(contracts.getHostCharts, async ({ params, query }, { projectIds }) =>
    readHostCharts(await requireHost(projectIds, params.name), rangeOf(query)),
  ),

  implement(contracts.getContainerUsage, async ({ params: { name, container }, query }, { projectIds }) =>
    readWorkloadUsage(
      await requireHost(projectIds, name),
      { kind: 'container', name: container },
      rangeOf(query),
    ),
  ),

  implement(contracts.getUnitUsage, async ({ params: { name, unit }, query }, { projectIds }) =>
    readWorkloadUsage(await requireHost(projectIds, name), { kind: 'unit', name: unit }, rangeOf(query)),
  ),

  implement(contracts.addHost, async ({ body: { name } }, context) => {
    const origin = await publicOrigin(context);
    const issued = await issueHostToken(context.projectId, name);
    return { ...issued, name, install: installCommand(origin, issued.token) };
  }),

  implement(contracts.setHostAlerts, ({ params, body: { fromFile: _fromFile, ...alerts } }, { projectId }) =>
    saveHostAlerts(projectId, params.name, alerts),
  ),

  implement(contracts.deleteHost, ({ params }, { projectId }) =>
    deleteHostWithHistory(projectId, params.name),
  ),
];
