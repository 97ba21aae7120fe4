import { and, eq, getTableColumns, gte, inArray, isNull, or, sql } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { DAY } from '@/lib/platform/duration';
import type { Input, Output } from '@/lib/platform/operations/contract';
import type { ListedAlert, listAlerts } from './contracts';
import { patternOfKey } from './new-errors';
import { objectiveOfKey } from './objective-key';
import { ruleOfKey } from './rule-key';
import { alerts, incidents } from './schema';

const ENDED_WITHIN_MS = 7 * DAY;

export const toAlertRow = (row: typeof alerts.$inferSelect): ListedAlert => ({
  ...row,
  project: row.projectId,
  incident: row.incidentId,
  check: row.checkId,
  rule: ruleOfKey(row.key),
  logPattern: patternOfKey(row.key),
  objective: objectiveOfKey(row.key),
});

export async function findAlerts(
  projectIds: string[],
  { state, service, limit }: Input<typeof listAlerts>['query'],
): Promise<Output<typeof listAlerts>> {
  const since = now() - ENDED_WITHIN_MS;
  const firing = isNull(alerts.clearedAt);
  const ended = gte(alerts.clearedAt, since);
  // Incidents are indexed by project and end, and alerts are not.
  const recent = db()
    .select({ id: incidents.id })
    .from(incidents)
    .where(
      and(
        inArray(incidents.projectId, projectIds),
        or(isNull(incidents.resolvedAt), gte(incidents.resolvedAt, since)),
      ),
    );
  const rows = await db()
    .select({ ...getTableColumns(alerts), total: sql<number>`count(*) over ()` })
    .from(alerts)
    .where(
      and(
        inArray(alerts.incidentId, recent),
        { firing, resolved: ended, any: or(firing, ended) }[state],
        service === undefined ? undefined : eq(alerts.service, service),
      ),
    )
    .orderBy(sql`cleared_at desc nulls first, severity, started_at desc, id`)
    .limit(limit);
  return { alerts: rows.map(toAlertRow), total: rows[0]?.total ?? 0 };
}
