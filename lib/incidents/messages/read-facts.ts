import { eq, sql, type SQL } from 'drizzle-orm';
import { db } from '@/lib/platform/database/client';
import { incidentRowColumns } from '../list';
import { incidents } from '../schema';
import type { Facts, Sample } from './wording';

const MOST_NAMED = sql.raw('3');
const MOST_SERVICES = sql.raw('12');

function sampleOfActive(condition: SQL) {
  return sql<Sample>`(
    select json_build_object(
      'titles', coalesce((array_agg(alerts.title order by started_at desc))[1:${MOST_NAMED}], '{}'), 'count', count(*)
    )
    from alerts where cleared_at is null and ${condition}
  )`;
}

const others = sampleOfActive(sql`incident_id = incidents.id and alerts.title <> incidents.title`);

const lasting = sampleOfActive(sql`incident_id in (
  select id from incidents sibling
  where group_key = incidents.group_key and project_id = incidents.project_id and closed_at is null and id <> incidents.id
)`);

const unrecovered = sql<Facts['unrecovered']>`to_json(array(
  select json_build_object('title', title, 'clearReason', clear_reason) from (
    select distinct on (key) title, clear_reason from alerts
    where incident_id = incidents.id and severity = incidents.severity order by key, started_at desc, cleared_at desc
  ) latest
  where clear_reason is not null limit ${MOST_NAMED}
))`;

function sampleOfServices(names: SQL) {
  return sql<Sample>`(
    select json_build_object('titles', coalesce((array_agg(name order by name))[1:${MOST_SERVICES}], '{}'), 'count', count(*))
    from (${names}) named (name)
  )`;
}

const joined = sql`select distinct service from incident_joins where root_id = incidents.id`;
const failingBehind = sql`
  select distinct service from incidents dependent
  where root_id = incidents.id and folded and resolved_at is null and settles_at is null`;
const declaredBehind = sql`
  with recursive behind (id) as (
    select incidents.service_id
    union select id from services where project_id = incidents.project_id and hosts @> array[incidents.host]
    union select edge.service_id from service_edges edge join behind on dependency_id = behind.id
  )
  select name from behind join services using (id) where id is distinct from incidents.service_id and archived_at is null`;

const dependents = {
  joined: sampleOfServices(joined),
  failing: sampleOfServices(failingBehind),
  exposed: sampleOfServices(sql`(${declaredBehind}) except ${failingBehind}`),
};

/** In one statement, all that a message needs to know of an incident. */
export async function readFacts(incidentId: string) {
  const [facts] = await db()
    .select({ incident: incidents, row: incidentRowColumns, others, lasting, unrecovered, dependents })
    .from(incidents)
    .where(eq(incidents.id, incidentId));
  return facts;
}
