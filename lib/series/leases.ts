import type { Sql } from 'postgres';
import { now } from '@/lib/platform/clock';
import { db, type Database } from '@/lib/platform/database/client';
import { HOUR, MINUTE } from '@/lib/platform/duration';
import { floorTo } from '@/lib/platform/storage/align';
import { metricsSetting } from './limits';
import { insertSeries, lookUpSeries, type Digested } from './register';

/** A process writes to an id for at most this long before it renews the lease. */
export const TRUSTED_MS = 45 * MINUTE;
const STEP_MS = 15 * MINUTE;

/** Later than any sample that is written on trust, even one that is an hour ahead. */
const leaseEnd = () => floorTo(now(), STEP_MS) + STEP_MS + TRUSTED_MS + HOUR;

async function countActive(sql: Sql, projectIds: readonly string[], at: number): Promise<number> {
  const [{ active }] = await sql<[{ active: number }]>`
    select coalesce(sum(leases), 0) as active from series_usage
    where project_id = any(${projectIds}::text[]) and until > ${at}`;
  return active;
}

/** Each project has a cap of its own, so those of several add up. */
export async function seriesUsage(projectIds: readonly string[]) {
  return {
    activeSeries: await countActive(db().$client, projectIds, now()),
    mostActiveSeries: (await metricsSetting.read()).maxSeries * Math.max(1, projectIds.length),
  };
}

/** `ends` has the present end of each series' lease, or 0. */
async function extend(sql: Sql, projectId: string, ends: Map<number, number>): Promise<void> {
  const until = leaseEnd();
  const due = [...ends].filter(([, end]) => end < until);
  if (due.length === 0) return;
  await sql`
    with renewed as (
      insert into series_leases (series_id, until) select unnest(${due.map(([id]) => id)}::int[]), ${until}::bigint
      on conflict (series_id) do update set until = excluded.until
    )
    insert into series_usage (project_id, until, leases)
    select ${projectId}::text, ${until}::bigint, ${due.length}::int
    union all
    select ${projectId}::text, ended, -count(*) from unnest(${due.map(([, end]) => end)}::bigint[]) as ended
    where ended > ${now()} group by ended
    on conflict (project_id, until) do update set leases = series_usage.leases + excluded.leases`;
}

/** Makes the series active, as far as the cap allows, and returns their ids or 0. Needs the registry's lock. */
export async function leaseSeries(
  { $client: sql }: Database,
  projectId: string,
  rows: Digested[],
  cap: number,
): Promise<number[]> {
  const at = now();
  const found = await lookUpSeries(sql, projectId, 'metricsMs', rows);
  const room = cap - (await countActive(sql, [projectId], at));
  const entering = new Set<string>();
  const isAdmitted = rows.map(({ digest }, i) => {
    if (found[i]!.until > at) return true;
    if (entering.size < room) entering.add(digest);
    return entering.has(digest);
  });
  const missing = rows.filter((_, i) => isAdmitted[i] && found[i]!.id === 0);
  const made = await insertSeries(sql, projectId, 'metricsMs', missing);
  const ids = rows.map(({ digest }, i) => (isAdmitted[i] ? found[i]!.id || made.get(digest)! : 0));
  await extend(sql, projectId, new Map(ids.flatMap((id, i) => (id ? [[id, found[i]!.until]] : []))));
  return ids;
}
