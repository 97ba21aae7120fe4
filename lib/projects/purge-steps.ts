import { eq } from 'drizzle-orm';
import { forgetCounts } from '@/lib/analytics/sites/edit';
import { sites } from '@/lib/analytics/sites/schema';
import { deleteChecks } from '@/lib/checks/delete';
import { tableOf } from '@/lib/checks/runs/tier-rows';
import { ROLLUP_LOCK, TIERS } from '@/lib/checks/runs/tiers';
import { checks } from '@/lib/checks/schema';
import { lock, type Database } from '@/lib/platform/database/client';
import { deleteSamples } from '@/lib/series/owned';
import { CHUNKS_LOCK, SHELVES } from '@/lib/series/shelves';

/** Deletes one slice of a project's data, and says whether there was any. */
export type Step = (tx: Database, projectId: string) => Promise<boolean>;

const CHECKS = 100;
const GROUPS = 100;
const SERIES = 500;
const ROWS = 2000;

const ofChecks: Step = async (tx, projectId) => {
  const some = await tx
    .select({ id: checks.id })
    .from(checks)
    .where(eq(checks.projectId, projectId))
    .limit(CHECKS);
  await deleteChecks(tx, some);
  return some.length > 0;
};

// Dropped whole, which spares the worker taking each deleted check out of them.
const ofRunGroups: Step = async (tx, projectId) => {
  const sql = tx.$client;
  await lock(tx, ROLLUP_LOCK);
  const groups = await sql<{ id: string; key: number }[]>`
    delete from run_groups where id in (
      select id from run_groups
      where id = ${projectId} or id in (select id from services where project_id = ${projectId}) limit ${GROUPS})
    returning id, key`;
  if (groups.length === 0) return false;
  const ids = groups.map(({ id }) => id);
  await sql`update tallied_checks set service_id = null where service_id = any(${ids}::text[])`;
  await sql`update tallied_checks set project_id = null where project_id = any(${ids}::text[])`;
  for (const tier of TIERS)
    await sql`delete from ${tableOf(sql, tier)} where key = any(${groups.map(({ key }) => key)}::int[])`;
  return true;
};

const ofHosts: Step = async ({ $client: sql }, projectId) => {
  for (const table of ['host_readings', 'host_check_queue'])
    await sql`delete from ${sql(table)} where host_id in (select id from hosts where project_id = ${projectId})`;
  return false;
};

const ofSites: Step = async (tx, projectId) => {
  const [site] = await tx.select({ id: sites.id }).from(sites).where(eq(sites.projectId, projectId)).limit(1);
  if (!site) return false;
  await forgetCounts(tx, site.id);
  await tx.$client`delete from view_origins where site_id = ${site.id}`;
  await tx.delete(sites).where(eq(sites.id, site.id));
  return true;
};

const ofSeries: Step = async (tx, projectId) => {
  const sql = tx.$client;
  await lock(tx, CHUNKS_LOCK);
  const deleted = await sql<{ id: number }[]>`
    delete from series where id in (select id from series where project_id = ${projectId} limit ${SERIES})
    returning id`;
  if (deleted.length === 0) return false;
  const ids = deleted.map(({ id }) => id);
  for (const table of ['series_leases', 'otlp_counters'])
    await sql`delete from ${sql(table)} where series_id = any(${ids}::int[])`;
  for (const shelf of SHELVES) await deleteSamples(tx, shelf, ids);
  return true;
};

const ofSpans: Step = async ({ $client: sql }, projectId) => {
  await sql`delete from span_tally_names where service_id in (select id from services where project_id = ${projectId})`;
  const batches = await sql<{ id: number; lastTs: number }[]>`
    select id, last_ts as "lastTs" from span_batches where project_id = ${projectId} order by last_ts limit ${ROWS}`;
  if (batches.length === 0) return false;
  const ids = batches.map(({ id }) => id);
  const during = sql`last_ts between ${batches[0]!.lastTs} and ${batches.at(-1)!.lastTs}`;
  await sql`delete from span_traces where ${during} and batch_id = any(${ids}::bigint[])`;
  await sql`delete from span_batches where project_id = ${projectId} and ${during} and id = any(${ids}::bigint[])`;
  return true;
};

/** For data that names not its project but a check, a host, a site or a series, and has no foreign key. */
export const STEPS = [ofChecks, ofRunGroups, ofHosts, ofSites, ofSeries, ofSpans];

export function rowsOf(table: string): Step {
  return async ({ $client: sql }, projectId) => {
    const { count } = await sql`
      delete from ${sql(table)}
      where ctid = any(array(select ctid from ${sql(table)} where project_id = ${projectId} limit ${ROWS}))`;
    return count > 0;
  };
}
