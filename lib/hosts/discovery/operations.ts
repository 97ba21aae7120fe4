import { now } from '@/lib/platform/clock';
import { transaction } from '@/lib/platform/database/client';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { resolveRange } from '@/lib/platform/range';
import { getHostConnections, type End } from '../connections/contracts';
import { readHostEdges } from '../connections/edges';
import { requireHost } from '../find';
import { dismissDiscovered, getDiscovered, monitorDiscovered, restoreDiscovered } from './contracts';
import { setDismissed } from './dismiss';
import { readDiscovered } from './list';
import { monitorItem } from './monitor';

const MOST_CONNECTIONS = 500;

export const discoveryOperations: Operation[] = [
  implement(getDiscovered, async ({ params }, { projectIds }) =>
    readDiscovered((await requireHost(projectIds, params.name)).id),
  ),

  implement(dismissDiscovered, ({ body }, { projectId }) =>
    transaction((tx) => setDismissed(tx, projectId, body.ids, true)),
  ),

  implement(restoreDiscovered, ({ body }, { projectId }) =>
    transaction((tx) => setDismissed(tx, projectId, body.ids, false)),
  ),

  implement(monitorDiscovered, ({ body }, { projectId }) =>
    transaction((tx) => monitorItem(tx, projectId, body)),
  ),

  implement(getHostConnections, async ({ params, query: { container, unit, ...range } }, { projectIds }) => {
    const host = await requireHost(projectIds, params.name);
    const edges = await readHostEdges(host, resolveRange(range, '1h', now()));
    const isWanted = ({ kind, name, host: place }: End) =>
      place === host.name &&
      ((kind === 'container' && name === container) || (kind === 'unit' && name === unit));
    const wanted =
      (container ?? unit) ? edges.filter(({ from, to }) => isWanted(from) || isWanted(to)) : edges;
    return { connections: wanted.slice(0, MOST_CONNECTIONS), total: wanted.length };
  }),
];
