import { and, eq, inArray, isNull } from 'drizzle-orm';
import { db, type Database } from '@/lib/platform/database/client';
import { notFound } from '@/lib/platform/http/problem';
import type { RangeQuery, TimeRange } from '@/lib/platform/range';
import { inSnapshot } from '@/lib/platform/storage/transactions';
import { services } from '@/lib/services/schema';
import { sites } from '../sites/schema';
import { among, coverOf, type Cover } from '../tiers/cover';
import { errorQueue } from './fold';
import { errorsIn } from './list';
import { errorGroups } from './schema';

const SAMPLED = 10_000;
const MOST_SHARES = 20;

type Shares = { name: string; count: number }[];

async function sharesOf({ $client: sql }: Database, id: string, { from, to }: TimeRange) {
  const commonest = (column: string) => sql`(
    select coalesce(json_agg(top), '[]') from (
      select coalesce(${sql(column)}, 'Unknown') as name, count(*) from latest
      group by name order by count desc, name limit ${MOST_SHARES}) as top)`;
  const [shares] = await sql<[{ sampled: number; pages: Shares; browsers: Shares }]>`
    with latest as (
      select path, browser from error_occurrences where group_id = ${id} and ts >= ${from} and ts < ${to}
      order by ts desc limit ${SAMPLED}
    )
    select count(*) as sampled, ${commonest('path')} as pages, ${commonest('browser')} as browsers from latest`;
  return shares;
}

async function seriesOf(
  snapshot: Database,
  siteId: number,
  id: string,
  { x, stepMs, buckets }: Cover['chart'],
) {
  const rows = await snapshot.$client<{ step: number; count: number }[]>`
    select start - start % ${stepMs} as step, sum(count) as count from error_counts
    where site_id = ${siteId} and group_id = ${id} and ${among(snapshot, buckets)} group by step`;
  const counts = new Map(rows.map(({ step, count }) => [step, count]));
  return { x, stepMs, count: x.map((step) => counts.get(step) ?? 0) };
}

export async function readError(projectIds: string[], id: string, query: RangeQuery) {
  const [found] = await db()
    .select({ site: sites, service: services.name, stack: errorGroups.stack })
    .from(errorGroups)
    .innerJoin(sites, eq(sites.id, errorGroups.siteId))
    .leftJoin(services, eq(services.id, sites.serviceId))
    .where(and(eq(errorGroups.id, id), inArray(sites.projectId, projectIds), isNull(sites.archivedAt)));
  if (!found) throw notFound('error');
  const { site, service, stack } = found;
  await errorQueue.drain(site.id);
  return inSnapshot(async (snapshot) => {
    const cover = await coverOf(snapshot, query);
    const row = (await errorsIn(snapshot, site, cover, id)).find((row) => row.id === id);
    if (!row) throw notFound('error');
    const series = await seriesOf(snapshot, site.id, id, cover.chart);
    return {
      ...row,
      site: site.domain,
      service,
      range: cover.range,
      stack,
      series,
      ...(await sharesOf(snapshot, id, cover.range)),
    };
  });
}
