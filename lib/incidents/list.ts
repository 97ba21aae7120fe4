import { and, desc, eq, gte, inArray, isNull, lte, sql } from 'drizzle-orm';
import { db } from '@/lib/platform/database/client';
import type { TimeRange } from '@/lib/platform/range';
import { MOST_RESOLVED, type IncidentRow } from './contracts';
import { incidents } from './schema';

export const incidentRowColumns = {
  id: incidents.id,
  project: incidents.projectId,
  title: incidents.title,
  severity: incidents.severity,
  service: incidents.service,
  host: incidents.host,
  openedAt: incidents.openedAt,
  resolvedAt: incidents.resolvedAt,
  closeReason: incidents.closeReason,
  acknowledgedAt: incidents.acknowledgedAt,
  acknowledgedBy: incidents.acknowledgedBy,
  detail: incidents.detail,
  settling: sql<boolean>`${incidents.settlesAt} is not null`,
  heldBy: incidents.heldBy,
  partOf: sql<string | null>`case when ${incidents.folded} then ${incidents.rootId} end`,
  explains: sql<number>`(select count(distinct service) from incident_joins where root_id = incidents.id)`,
  impact: incidents.impact,
  rootCause: sql<string | null>`case when cause ->> 'confidence' <> 'thin' then cause ->> 'rootCause' end`,
};

/** What another incident explains shows in that one; afterwards on its own too, if it ever stood alone. */
const isListed = sql`(not folded or root_id is null or stood_alone and resolved_at is not null)`;

/** Open incidents, critical and newest first; then the resolved ones that touch the range. */
export async function findIncidents(
  projectIds: string[],
  range: TimeRange,
  { serviceId, service, host }: { serviceId?: string; service?: string; host?: string } = {},
): Promise<IncidentRow[]> {
  const wanted = and(
    inArray(incidents.projectId, projectIds),
    serviceId === undefined ? undefined : eq(incidents.serviceId, serviceId),
    service === undefined ? undefined : eq(incidents.service, service),
    host === undefined
      ? undefined
      : sql`(${incidents.host} = ${host} or ${incidents.id} in (select incident_id from alerts where host = ${host}))`,
    (serviceId ?? service) === undefined ? isListed : undefined,
  );
  const select = () => db().select(incidentRowColumns).from(incidents);
  const resolved = select()
    .where(and(wanted, gte(incidents.resolvedAt, range.from), lte(incidents.openedAt, range.to)))
    .orderBy(desc(incidents.resolvedAt))
    .limit(MOST_RESOLVED);
  // One statement, so that an incident that resolves meanwhile is listed exactly once.
  return select()
    .where(and(wanted, isNull(incidents.resolvedAt)))
    .unionAll(resolved)
    .orderBy(sql`resolved_at desc nulls first, severity, opened_at desc, id`);
}

export function countOpenIncidents(projectIds: string[]): Promise<number> {
  return db().$count(
    incidents,
    and(inArray(incidents.projectId, projectIds), isNull(incidents.resolvedAt), isListed),
  );
}
