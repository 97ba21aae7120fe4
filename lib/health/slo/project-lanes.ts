import { and, inArray, isNotNull, isNull } from 'drizzle-orm';
import { db } from '@/lib/platform/database/client';
import type { TimeRange } from '@/lib/platform/range';
import { services } from '@/lib/services/schema';
import { sumTallies } from '@/lib/traces/rollups/tally';
import type { RequestLanes } from './contracts';
import { lanesOf, laneStarts } from './lanes';
import { readServed } from './windows';

/** The requests of all production services together; null when the range has none. */
export async function readProjectLanes(projectIds: string[], range: TimeRange): Promise<RequestLanes | null> {
  const { projectId, lastSeenAt, environment, archivedAt } = services;
  const heard = await db()
    .select({ id: services.id })
    .from(services)
    .where(
      and(inArray(projectId, projectIds), isNotNull(lastSeenAt), isNull(environment), isNull(archivedAt)),
    );
  const x = laneStarts(range);
  const served = [
    ...(
      await readServed(
        projectIds,
        heard.map(({ id }) => id),
        x,
        range.to,
      )
    ).values(),
  ];
  if (served.length === 0) return null;
  return lanesOf(
    x,
    range,
    x.map((_, index) => sumTallies(served.map((tallies) => tallies[index]!))),
  );
}
