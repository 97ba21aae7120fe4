import { and, between, sql } from 'drizzle-orm';
import type { FindNearbyChanges } from '@/lib/incidents/nearby-changes';
import { selectChanges } from './list';
import { changes } from './schema';

const MOST_NEARBY = 500;

export const findNearbyChanges: FindNearbyChanges = (incidentId, { from, to }) => {
  const its = (column: string) =>
    sql`(select ${sql.identifier(column)} from incidents where id = ${incidentId})`;
  const servicesInvolved = sql`
    with recursive involved (id) as (
      select service_id from incidents
      where id = any(${incidentId}::text || array(select incident_id from incident_joins where root_id = ${incidentId}))
      union select dependency_id from service_edges join involved on service_id = involved.id
    )
    select id from involved`;
  const theirHosts = sql`select unnest(hosts) from services where id in (${servicesInvolved})`;
  return selectChanges(
    and(
      sql`${changes.projectId} = ${its('project_id')}`,
      between(changes.ts, from, to),
      sql`(${changes.serviceId} in (${servicesInvolved}) or ${changes.host} = ${its('host')}
        or (${changes.serviceId} is null and (${changes.host} is null or ${changes.host} in (${theirHosts}))))`,
    ),
  ).limit(MOST_NEARBY);
};
