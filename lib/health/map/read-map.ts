import { and, inArray } from 'drizzle-orm';
import type { Output } from '@/lib/platform/operations/contract';
import type { TimeRange } from '@/lib/platform/range';
import { services } from '@/lib/services/schema';
import type { getMap } from './contracts';
import { readEdges } from './read-edges';
import { readMapNodes, withIds, worstFirst } from './read-nodes';
import { inEnvironment, isOwnService, readEnvironments } from './traits';

/** An environment's services, and whatever they call. */
export async function readMap(
  projectIds: string[],
  range: TimeRange,
  environment?: string,
): Promise<Output<typeof getMap>> {
  const all = await readEdges(projectIds, range);
  const [own, environments] = await Promise.all([
    readMapNodes(and(inArray(services.projectId, projectIds), inEnvironment(environment), isOwnService), all),
    readEnvironments(projectIds),
  ]);
  const ownIds = new Set(own.map(({ id }) => id));
  const edges = all.filter(({ fromId }) => ownIds.has(fromId));
  const called = await readMapNodes(
    withIds(edges.map(({ toId }) => toId).filter((id) => !ownIds.has(id))),
    edges,
  );
  return { range, nodes: [...own, ...called].sort(worstFirst), edges, environments };
}
