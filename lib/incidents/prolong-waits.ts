import { now } from '@/lib/platform/clock';
import { SECOND } from '@/lib/platform/duration';
import { explainingEdges } from './explaining-edges';
import { withIncidentsLocked } from './lock';
import { VERDICT_MS } from './review/fold';

/** A check with the default timeout and retries confirms a hang in 34 s. */
const LONGEST_WAIT_MS = 45 * SECOND;

/**
 * Says that the checks of these services have no verdict yet. Messages that wait behind them wait a little
 * longer, so a signal repeats it while the doubt lasts, and one that dies holds nothing back.
 */
export function prolongWaits(projectId: string, serviceIds: string[]): Promise<unknown> {
  const time = now();
  return withIncidentsLocked(
    projectId,
    (tx) => tx.$client`
      with recursive edges as (${explainingEdges(tx, projectId)}), behind (id) as (
        select service_id from edges where dependency_id = any(${serviceIds}::text[])
        union
        select service_id from edges join behind on dependency_id = behind.id
      )
      update incidents set waits_until = greatest(waits_until, least(
        ${time + VERDICT_MS}::bigint,
        (select coalesce(max(started_at), 0) from alerts where incident_id = incidents.id) + ${LONGEST_WAIT_MS}
      ))
      where project_id = ${projectId} and waits_until is not null and not folded
        and service_id in (select id from behind)`,
  );
}
