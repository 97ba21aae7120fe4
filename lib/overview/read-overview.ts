import { and, eq, inArray, isNull, ne, sql } from 'drizzle-orm';
import { sites } from '@/lib/analytics/sites/schema';
import { findChanges } from '@/lib/changes/list';
import { projectStats } from '@/lib/checks/runs/stats';
import { checks } from '@/lib/checks/schema';
import { readProjectLanes } from '@/lib/health/slo/project-lanes';
import { readFillingDisks } from '@/lib/hosts/alerts/filling';
import { findIncidents } from '@/lib/incidents/list';
import { db } from '@/lib/platform/database/client';
import type { Output } from '@/lib/platform/operations/contract';
import type { TimeRange } from '@/lib/platform/range';
import { services } from '@/lib/services/schema';
import type { getOverview } from './contracts';
import { CHART_BUCKETS, pageOfServicesWithStats } from './list-services';
import { readVisitors } from './read-visitors';

const SERVICES_SHOWN = 12;
const EXPIRIES_SHOWN = 5;
const DISKS_SHOWN = 5;

/** One row for each certificate or domain of a project, however many checks see it. */
async function soonestExpiries(projectIds: string[]) {
  const expires = sql`(${checks.expiry} ->> 'expires')::bigint`;
  const subject = sql`${checks.expiry} ->> 'subject'`;
  const rows = await db()
    .selectDistinctOn([expires, subject, checks.projectId], {
      project: checks.projectId,
      expiry: checks.expiry,
      check: checks.id,
      service: services.name,
    })
    .from(checks)
    .innerJoin(services, eq(services.id, checks.serviceId))
    .where(
      and(
        inArray(checks.projectId, projectIds),
        isNull(checks.archivedAt),
        ne(checks.status, 'paused'),
        sql`${expires} is not null`,
      ),
    )
    .orderBy(expires, subject, checks.projectId, checks.serial)
    .limit(EXPIRIES_SHOWN);
  return rows.flatMap(({ expiry, ...row }) => (expiry ? [{ ...expiry, ...row }] : []));
}

export async function readOverview(
  projectIds: string[],
  range: TimeRange,
): Promise<Output<typeof getOverview>> {
  const [{ services, counts }, incidents, stats, expiring, filling, changes, visitors, requests] =
    await Promise.all([
      pageOfServicesWithStats(projectIds, { limit: SERVICES_SHOWN, offset: 0 }, range),
      findIncidents(projectIds, range, {}),
      projectStats(projectIds, range, CHART_BUCKETS),
      soonestExpiries(projectIds),
      readFillingDisks(projectIds, DISKS_SHOWN),
      findChanges(projectIds, range),
      readVisitors(inArray(sites.projectId, projectIds), range),
      readProjectLanes(projectIds, range),
    ]);
  return { range, counts, services, incidents, stats, visitors, requests, expiring, filling, changes };
}
