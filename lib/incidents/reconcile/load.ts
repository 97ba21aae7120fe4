import { getTableColumns, inArray, sql } from 'drizzle-orm';
import type { Database } from '@/lib/platform/database/client';
import { alertChanges, alerts, incidents } from '../schema';
import { groupKeyOf, type Change, type State } from './state';
import { RELAPSE_WINDOW_MS } from './tracked-incident';

const { cause: _cause, impact: _impact, ...otherColumns } = getTableColumns(incidents);
export const stateColumns = otherColumns;

// One parameter however long the list is.
const among = (values: string[]) => sql`any(${sql.param(values)}::text[])`;

/** Removes and returns a project's oldest unread changes. */
export async function takeChanges(tx: Database, projectId: string, limit: number): Promise<Change[]> {
  const oldest = sql`(select id from alert_changes where project_id = ${projectId} order by id limit ${limit})`;
  const rows = await tx.delete(alertChanges).where(inArray(alertChanges.id, oldest)).returning();
  return rows.sort((a, b) => a.id - b.id).map(({ id, ...change }) => change);
}

/** The groups that these changes touch, and up to `limit` of those whose time to settle has come. */
export async function loadState(
  tx: Database,
  { projectId, changes, now, limit }: { projectId: string; changes: Change[]; now: number; limit: number },
): Promise<State> {
  const [settled, previous] = await Promise.all([
    tx.$client<{ groupKey: string }[]>`
      select group_key as "groupKey" from incidents
      where project_id = ${projectId} and resolved_at is null and settles_at <= ${now}::bigint limit ${limit}::int`,
    tx.$client<Pick<Change, 'key' | 'serviceId' | 'host'>[]>`
      select key, service_id as "serviceId", host from alerts
      where key = any(${changes.map(({ key }) => key)}::text[]) and project_id = ${projectId} and cleared_at is null`,
  ]);
  const groupKeys = [
    ...settled.map(({ groupKey }) => groupKey),
    ...[...changes, ...previous].map(groupKeyOf),
  ];
  // Twice the window, since an incident may have settled a window before the change that shows it.
  const lately = Math.min(now, ...changes.map(({ at }) => at)) - 2 * RELAPSE_WINDOW_MS;

  const rows = await tx
    .select(stateColumns)
    .from(incidents)
    .where(
      sql`group_key = ${among([...new Set(groupKeys)])} and project_id = ${projectId}
        and (closed_at is null or closed_at >= ${lately})`,
    );
  const open = rows.filter(({ resolvedAt }) => resolvedAt === null);
  const acknowledged = open.filter(({ acknowledgedAt }) => acknowledgedAt !== null);
  const theirAlerts = await tx
    .select()
    .from(alerts)
    .where(
      sql`incident_id = ${among(open.map(({ id }) => id))} and cleared_at is null
        or incident_id = ${among(acknowledged.map(({ id }) => id))} and cleared_at >= ${lately}`,
    )
    .orderBy(alerts.startedAt, alerts.key);
  return { incidents: rows, alerts: theirAlerts };
}
