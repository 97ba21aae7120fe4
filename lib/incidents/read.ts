import { and, desc, eq, inArray, notInArray, sql, type SQL } from 'drizzle-orm';
import { db } from '@/lib/platform/database/client';
import { notFound } from '@/lib/platform/http/problem';
import type { Evidence } from './cause';
import type { Incident, IncidentRow, TimelineRow } from './contracts';
import { incidentRowColumns } from './list';
import { toAlertRow } from './list-alerts';
import { alerts, incidents, timeline } from './schema';

const MOST_ALERTS = 500;
const MOST_ROWS_OF_A_SORT = 500;

// Each sort is capped apart, so that a check flipping for days pushes out neither notes nor the opening.
const FLIPS: TimelineRow['kind'][] = ['alert', 'cleared'];
const DELIVERIES: TimelineRow['kind'][] = ['notified', 'delivery-failed'];

async function readTimeline(incidentId: string): Promise<TimelineRow[]> {
  const newest = (sort: SQL) =>
    db()
      .select()
      .from(timeline)
      .where(and(eq(timeline.incidentId, incidentId), sort))
      .orderBy(desc(timeline.ts), desc(timeline.id))
      .limit(MOST_ROWS_OF_A_SORT);
  const rows = await newest(inArray(timeline.kind, FLIPS))
    .unionAll(newest(inArray(timeline.kind, DELIVERIES)))
    .unionAll(newest(notInArray(timeline.kind, [...FLIPS, ...DELIVERIES])));
  return rows.sort((a, b) => a.ts - b.ts || a.id - b.id).map((row) => ({ ...row, check: row.checkId }));
}

async function readAlerts({ id, openedAt, resolvedAt }: IncidentRow): Promise<Incident['alerts']> {
  const overlaps = sql`coalesce(cleared_at >= ${openedAt}, true) and coalesce(started_at <= ${resolvedAt}::bigint, true)`;
  const rows = await db()
    .select()
    .from(alerts)
    .where(
      sql`incident_id = any(${id}::text || array(select incident_id from incident_joins where root_id = ${id}))
        and (incident_id = ${id} or ${overlaps})`,
    )
    .orderBy(sql`incident_id <> ${id}, cleared_at desc nulls first, severity, started_at, key`)
    .limit(MOST_ALERTS);
  return rows.map(toAlertRow);
}

export async function readIncident(projectIds: string[], id: string): Promise<Incident> {
  const [incident] = await db()
    .select({ ...incidentRowColumns, cause: incidents.cause })
    .from(incidents)
    .where(and(eq(incidents.id, id), inArray(incidents.projectId, projectIds)));
  if (!incident) throw notFound('incident');
  const [theirAlerts, rows] = await Promise.all([readAlerts(incident), readTimeline(id)]);
  return { ...incident, alerts: theirAlerts, timeline: rows };
}

/** Which of some checks still exist. They live on a higher floor, so the composition root supplies this. */
export type ExistingChecks = (ids: string[]) => Promise<Set<string>>;

const checkOf = ({ link }: Evidence) => /^\/checks\/([^/?#]+)/.exec(link?.path ?? '')?.[1];

/** Incidents outlive their checks. */
export async function withoutDeadLinks(
  incident: Incident,
  existingChecks: ExistingChecks,
): Promise<Incident> {
  const { cause } = incident;
  const existing = await existingChecks([
    ...[...incident.alerts, ...incident.timeline].flatMap(({ check }) => check ?? []),
    ...(cause?.causes ?? []).flatMap(({ evidence }) => evidence.flatMap((each) => checkOf(each) ?? [])),
  ]);
  const unlinkedEvidence = (each: Evidence): Evidence => {
    const check = checkOf(each);
    return check === undefined || existing.has(check) ? each : { ...each, link: null };
  };
  const unlinked = <Row extends { check: string | null }>(row: Row): Row =>
    row.check === null || existing.has(row.check) ? row : { ...row, check: null };
  return {
    ...incident,
    alerts: incident.alerts.map(unlinked),
    timeline: incident.timeline.map(unlinked),
    cause: cause && {
      ...cause,
      causes: cause.causes.map((each) => ({ ...each, evidence: each.evidence.map(unlinkedEvidence) })),
    },
  };
}
