import { and, eq, sql } from 'drizzle-orm';
import { readHolds, type Holds } from '@/lib/holds/read';
import type { Database } from '@/lib/platform/database/client';
import { SECOND } from '@/lib/platform/duration';
import { explainingEdges } from '../explaining-edges';
import { stateColumns } from '../reconcile/load';
import type { IncidentState } from '../reconcile/state';
import { readReminders } from '../reminders';
import { incidents } from '../schema';
import type { Audience, Route, Standing } from './address';
import { loadBurning } from './burning';
import type { CoverOf } from './case';
import type { Situation } from './decide';
import type { Edge } from './dependencies';
import type { LoadHosted } from './hosting';

export interface Scope {
  projectId: string;
  now: number;
  /** Every open incident, rather than those that changed or whose time has come. */
  thorough: boolean;
  loadHosted: LoadHosted;
  /** Whether first messages wait for a diagnosis. */
  awaitsCause: boolean;
}

function loadIncidents(tx: Database, { projectId, now, thorough }: Scope): Promise<IncidentState[]> {
  const linked = sql`(folded or host is not null and severity = 'critical' or service_id in (
    select unnest(array[service_id, dependency_id]) from service_edges where project_id = ${projectId}
    union all select id from services where project_id = ${projectId} and hosts <> '{}'
    union all select unnest(array[service_id, dependency_id]) from service_calls where project_id = ${projectId}
    union all select unnest(service_id || suspects) from incident_leads where project_id = ${projectId}
  ))`;
  return tx
    .select(stateColumns)
    .from(incidents)
    .where(
      and(
        eq(incidents.projectId, projectId),
        sql`(review_at <= ${now} or resolved_at is null and ${thorough ? sql`true` : linked})`,
      ),
    )
    .orderBy(sql`coalesce(escalated_at, opened_at), id`);
}

async function loadRoutes(tx: Database, projectId: string): Promise<Route[]> {
  const rows = await tx.$client<(Omit<Route, 'services'> & { services: string[] | null })[]>`
    select id, services, severity, after_ms as "afterMs" from channels
    where project_id = ${projectId} and archived_at is null`;
  return rows.map((row) => ({ ...row, services: row.services && new Set(row.services) }));
}

// One statement, since a delivery moves its mark from the outbox to the told channels.
async function loadStandings(tx: Database, ids: string[]): Promise<Audience['standingOf']> {
  const rows = await tx.$client<(Standing & { pair: string })[]>`
    select incident_id || channel_id as pair, received as told, round, false as "isWaiting", 0 as turn
    from told_channels where incident_id = any(${ids}::text[])
    union all
    select subject || destination, payload -> 'ending' is null, coalesce((payload ->> 'round')::int, 0), true, id
    from outbox where subject = any(${ids}::text[])
    order by turn`;
  const latest = new Map(rows.map((row) => [row.pair, row]));
  return (incidentId, channelId) => latest.get(incidentId + channelId);
}

/** What ended unseen while kogut was off may have done so under a hold that is over now. */
async function loadCovers(tx: Database, { projectId, now }: Scope, rows: IncidentState[]): Promise<CoverOf> {
  const endOf = ({ news, resolvedAt }: IncidentState) =>
    news === null || resolvedAt === null ? now : resolvedAt - (resolvedAt % SECOND);
  const holdsAt = new Map<number, Holds>();
  for (const at of new Set([now, ...rows.map(endOf)])) holdsAt.set(at, await readHolds(tx, [projectId], at));
  const coverAt = (at: number, row: IncidentState) =>
    holdsAt.get(at)?.covering(projectId, row.serviceId, row.host);
  return (row) => coverAt(now, row) ?? coverAt(endOf(row), row) ?? null;
}

export async function loadSituation(tx: Database, scope: Scope): Promise<Situation | null> {
  const { projectId, loadHosted } = scope;
  const rows = await loadIncidents(tx, scope);
  if (rows.length === 0) return null;
  const [edges, burning, hosted, routes, standingOf, coverOf, reminders] = await Promise.all([
    tx.$client<Edge[]>`
      select service_id as "serviceId", dependency_id as "dependencyId" from (${explainingEdges(tx, projectId)}) edges`,
    loadBurning(tx, projectId),
    loadHosted(tx, projectId),
    loadRoutes(tx, projectId),
    loadStandings(
      tx,
      rows.map(({ id }) => id),
    ),
    loadCovers(tx, scope, rows),
    readReminders(projectId, tx),
  ]);
  return { incidents: rows, edges, burning, hosted, routes, standingOf, coverOf, reminders };
}
