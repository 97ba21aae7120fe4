import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { resolveRange } from '@/lib/platform/range';
import { requireService } from '@/lib/services/find';
import { getMap, getNeighbours } from './contracts';
import { readMap } from './read-map';
import { readNeighbours } from './read-neighbours';

export const mapOperations: Operation[] = [
  implement(getMap, ({ query }, { projectIds }) =>
    readMap(projectIds, resolveRange(query, '1h', now()), query.environment),
  ),

  implement(getNeighbours, async ({ params, query }, { projectIds }) => {
    const range = resolveRange(query, '1h', now());
    return { range, ...(await readNeighbours(await requireService(db(), projectIds, params.name), range)) };
  }),
];
