import { inArray } from 'drizzle-orm';
import type { TrafficImpact } from '@/lib/incidents/contracts';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { DAY } from '@/lib/platform/duration';
import { sites, type Site } from '../sites/schema';

/** How long an ended incident waits for a worker to give it its last figures. */
const OWED_FOR_MS = 7 * DAY;

/** An incident, and the sites of its service and of the services that it explains. */
export interface Reach {
  id: string;
  projectId: string;
  openedAt: number;
  resolvedAt: number | null;
  stored: TrafficImpact | null;
  sites: Site[];
}

type Row = Omit<Reach, 'sites'> & { siteIds: number[] };

function columns() {
  return db().$client`
    id, project_id as "projectId", opened_at as "openedAt", resolved_at as "resolvedAt", impact -> 'traffic' as stored,
    to_json(array(
      select id from sites
      where created_at <= coalesce(incidents.resolved_at, created_at) and service_id = any(
        incidents.service_id || array(
          select service_id from incident_joins join incidents dependent on dependent.id = incident_id
          where incident_joins.root_id = incidents.id))
    )) as "siteIds"`;
}

async function withSites(rows: Row[]): Promise<Reach[]> {
  const ids = [...new Set(rows.flatMap(({ siteIds }) => siteIds))];
  const found =
    ids.length > 0 ? await db().select().from(sites).where(inArray(sites.id, ids)).orderBy(sites.id) : [];
  return rows.map(({ siteIds, ...row }) => ({
    ...row,
    sites: found.filter(({ id }) => siteIds.includes(id)),
  }));
}

export async function findReach(projectIds: string[], id: string): Promise<Reach | undefined> {
  const rows = await db().$client<Row[]>`
    select ${columns()} from incidents where id = ${id} and project_id = any(${projectIds}::text[])`;
  return (await withSites(rows))[0];
}

/** Incidents whose figures are not final. It starts from the sites, since most incidents have none. */
export async function findUnfinished(): Promise<Reach[]> {
  const rows = await db().$client<Row[]>`
    with own as (
      select id from incidents where service_id = any(array(select service_id from sites))
        and (resolved_at is null or resolved_at > ${now() - OWED_FOR_MS}::bigint)
    )
    select ${columns()} from incidents
    where id = any(array(
        select id from own
        union select root_id from incident_joins where incident_id in (select id from own)
        union select id from incidents where resolved_at is null and impact is not null))
      and (resolved_at is null or resolved_at is distinct from (impact -> 'traffic' ->> 'until')::bigint)
    order by opened_at desc`;
  return withSites(rows);
}
