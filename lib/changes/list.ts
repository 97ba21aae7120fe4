import { and, between, count, desc, eq, inArray, sql, type SQL } from 'drizzle-orm';
import { LEAD_UP_MS } from '@/lib/incidents/nearby-changes';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { anyContains } from '@/lib/platform/database/search';
import { notFound } from '@/lib/platform/http/problem';
import type { Input, Output } from '@/lib/platform/operations/contract';
import { resolveRange, type TimeRange } from '@/lib/platform/range';
import { services } from '@/lib/services/schema';
import type { ChangeRow, getDeploy, listChanges, ListedChange } from './contracts';
import { changes } from './schema';
import type { DeployVerdict } from './verdict';

const { id, ts, kind, title, version, host, url, by, reasons, compared, watchMs } = changes;
const rowColumns = {
  id,
  ts,
  kind,
  title,
  version,
  host,
  url,
  by,
  verdict: sql<DeployVerdict | null>`case when ${version} is not null then coalesce(${changes.verdict}, 'unknown') end`,
  reasons,
  compared,
  watchMs,
  project: changes.projectId,
  service: services.name,
};
const ofItsService = eq(services.id, changes.serviceId);

/** Newest first. */
export function selectChanges(condition: SQL | undefined) {
  return db()
    .select(rowColumns)
    .from(changes)
    .leftJoin(services, ofItsService)
    .where(condition)
    .orderBy(desc(ts), desc(changes.serial));
}

export function findChanges(
  projectIds: string[],
  range: TimeRange,
  serviceId?: string,
): Promise<ChangeRow[]> {
  return selectChanges(
    and(
      inArray(changes.projectId, projectIds),
      between(ts, range.from, range.to),
      serviceId ? eq(changes.serviceId, serviceId) : undefined,
    ),
  );
}

export function findHostChanges(projectId: string, range: TimeRange, name: string): Promise<ChangeRow[]> {
  return selectChanges(
    and(eq(changes.projectId, projectId), between(ts, range.from, range.to), eq(host, name)),
  );
}

export async function requireDeploy(projectIds: string[], wanted: string): Promise<Output<typeof getDeploy>> {
  const [deploy] = await selectChanges(and(eq(id, wanted), inArray(changes.projectId, projectIds)));
  if (!deploy?.verdict) throw notFound('deploy');
  return { ...deploy, verdict: deploy.verdict };
}

async function incidentsAfter(rows: ChangeRow[]): Promise<Map<string, ListedChange['incident']>> {
  const followed = await db().$client<{ change: string; id: string; title: string; afterMs: number }[]>`
    with recursive listed as (select * from changes where id = any(${rows.map((row) => row.id)}::text[])),
    reach (origin, service_id) as (
      select service_id, service_id from listed
      union select origin, edge.service_id from reach join service_edges edge on dependency_id = reach.service_id
    ),
    soon as materialized (
      select listed.id as change, listed.service_id as origin, listed.host as changed_host, began - ts as after_ms,
        incidents.id, incidents.title, incidents.service_id, incidents.host, folded
      from listed, lateral (
        select *, coalesce(escalated_at, opened_at) as began from incidents
        where project_id = listed.project_id
          and coalesce(escalated_at, opened_at) between ts and ts + ${LEAD_UP_MS}::bigint
        offset 0 -- keeps it one index scan for each change
      ) incidents
    )
    select distinct on (change) change, id, title, after_ms as "afterMs"
    from soon left join reach using (origin, service_id)
    where reach.origin is not null or host = changed_host or (soon.origin is null and (
      changed_host is null or changed_host = any(array(select unnest(hosts) from services where id = soon.service_id))
    ))
    order by change, folded, after_ms`;
  return new Map(followed.map(({ change, ...incident }) => [change, incident]));
}

export async function pageOfChanges(
  projectIds: string[],
  query: Input<typeof listChanges>['query'],
): Promise<Output<typeof listChanges>> {
  const { search, service, limit, offset } = query;
  const range = (query.range ?? query.from ?? query.to) !== undefined && resolveRange(query, '24h', now());
  const matches = and(
    inArray(changes.projectId, projectIds),
    range ? between(ts, range.from, range.to) : undefined,
    service ? eq(services.name, service) : undefined,
    query.host ? eq(host, query.host) : undefined,
    search ? anyContains([title, version, kind, services.name, host, by], search) : sql`true`,
  );
  const [rows, [counted]] = await Promise.all([
    selectChanges(matches).limit(limit).offset(offset),
    db().select({ total: count() }).from(changes).leftJoin(services, ofItsService).where(matches),
  ]);
  const incidents = await incidentsAfter(rows);
  return {
    changes: rows.map((row) => ({ ...row, incident: incidents.get(row.id) ?? null })),
    total: counted?.total ?? 0,
  };
}
