import type { Sql } from 'postgres';
import type { Database } from '@/lib/platform/database/client';

/** Where each check's runs belong. A service or project of one check is read from that check's rollups. */
export const homes = (sql: Sql) => sql`(
  select serial, id as check_id,
    case when count(*) over (partition by service_id) > 1 then service_id end as service_id,
    case when count(*) over (partition by project_id) > 1 then project_id end as project_id
  from checks)`;

/** Records where the checks' runs now belong. Their rollups are the caller's to move. */
export async function placeChecks(tx: Database, serials: number[]): Promise<void> {
  const sql = tx.$client;
  await sql`
    with placed as (
      insert into tallied_checks (serial, check_id, service_id, project_id)
      select * from ${homes(sql)} as homes where serial = any(${serials}::int[]) order by serial
      on conflict (serial) do update set service_id = excluded.service_id, project_id = excluded.project_id
      returning service_id, project_id
    )
    insert into run_groups (id)
    select unnest(array[service_id, project_id]) from placed except select id from run_groups except select null`;
}

/** The keys of the groups whose rollups hold each check's runs. Checks not yet placed are left out. */
export async function groupKeys(tx: Database, serials: number[]): Promise<Map<number, number[]>> {
  const sql = tx.$client;
  const [{ places }] = await sql<[{ places: number[] }]>`
    select coalesce(array_agg(place), '{}') as places from (
      select unnest(array[serial, coalesce(service.key, 0), coalesce(project.key, 0)]) as place
      from tallied_checks
      left join run_groups as service on service.id = service_id
      left join run_groups as project on project.id = project_id
      where serial = any(${serials}::int[])
    ) as triples`;
  const keys = new Map<number, number[]>();
  for (let at = 0; at < places.length; at += 3)
    keys.set(places[at]!, places.slice(at + 1, at + 3).filter(Boolean));
  return keys;
}
