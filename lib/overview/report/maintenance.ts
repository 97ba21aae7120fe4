import { covers, findHolds } from '@/lib/holds/find';
import { windowsBetween, type Window } from '@/lib/holds/windows';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { DAY } from '@/lib/platform/duration';
import type { TimeRange } from '@/lib/platform/range';

interface Candidate {
  id: string;
  projectId: string;
  serviceId: string;
  began: number;
  resolvedAt: number | null;
}

/** The starts and ends of windows, in order, with those that touch joined. A time in one has an odd place. */
function edgesOf(sorted: Window[]): number[] {
  const edges: number[] = [];
  for (const { starts, ends } of sorted) {
    if (starts <= (edges.at(-1) ?? -Infinity)) edges.push(Math.max(edges.pop()!, ends));
    else edges.push(starts, ends);
  }
  return edges;
}

/**
 * The incidents that began in a range during their service's maintenance, each with the time from which it
 * counts: the end of that maintenance, or null if it has not outlasted it.
 */
export async function findPostponed(snapshot: Database, projectIds: string[], { from, to }: TimeRange) {
  const windows = (await findHolds(snapshot, projectIds, from, 'maintenance'))
    .flatMap((hold) => windowsBetween(hold, from, to + DAY).map((window) => ({ ...window, hold })))
    .sort((a, b) => a.starts - b.starts);
  if (windows.length === 0) return [];
  const candidates = await snapshot.$client<Candidate[]>`
    select id, project_id as "projectId", service_id as "serviceId", began, resolved_at as "resolvedAt"
    from incidents, coalesce(escalated_at, opened_at) as began
    where project_id = any(${projectIds}::text[]) and (resolved_at is null or resolved_at >= ${from})
      and began >= ${from} and began < ${to} and width_bucket(began, ${edgesOf(windows)}::bigint[]) % 2 = 1`;
  return candidates.flatMap(({ id, projectId, serviceId, began, resolvedAt }) => {
    let free = began;
    for (const { starts, ends, hold } of windows) {
      if (starts > free) break;
      if (ends > free && covers(hold, projectId, serviceId)) free = ends;
    }
    return free === began ? [] : [{ id, countsFrom: (resolvedAt ?? now()) > free ? free : null }];
  });
}
