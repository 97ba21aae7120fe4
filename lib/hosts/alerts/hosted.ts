import type { Hosted } from '@/lib/incidents/review/hosting';
import type { Database } from '@/lib/platform/database/client';

export function loadHosted(tx: Database, projectId: string): Promise<Hosted[]> {
  return tx.$client<Hosted[]>`
    with active as materialized (
      select service_id, host, severity, started_at from alerts where project_id = ${projectId} and cleared_at is null
    ), failing as (
      select service_id, coalesce(min(started_at) filter (where severity = 'critical'), min(started_at)) as since
      from active group by service_id
    ), dead as (
      select host, min(started_at) as since from active where severity = 'critical' group by host
    )
    select services.id as "serviceId", failing.since as "failingSince", json_agg(json_build_object(
      'name', hosts.name, 'sampledAt', sampled_at, 'everyMs', facts -> 'everyMs', 'deadSince', dead.since
    )) as hosts
    from failing join services on services.id = service_id cross join unnest(services.hosts) as listed (name)
    join hosts on hosts.project_id = ${projectId} and hosts.name = listed.name and hosts.archived_at is null
    join host_readings on host_id = hosts.id and sampled_at is not null
    left join dead on dead.host = hosts.name
    group by services.id, failing.since`;
}
