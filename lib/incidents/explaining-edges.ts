import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { DAY } from '@/lib/platform/duration';

/**
 * A query for the pairs in which trouble of `dependency_id` explains trouble of `service_id`. Any call of
 * the last day counts, until a caller's requests show which of its calls go wrong.
 */
export function explainingEdges(tx: Database, projectId: string) {
  return tx.$client`
    select service_id, dependency_id from service_edges where project_id = ${projectId}
    union select service_id, unnest(suspects) from incident_leads where project_id = ${projectId}
    union select service_id, dependency_id from service_calls
      where project_id = ${projectId} and last_seen_at > ${now() - DAY}
        and not exists (select from incident_leads where service_id = service_calls.service_id)`;
}
