import { eq } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { db, lock, type Database } from '@/lib/platform/database/client';
import { deleteRollups } from './coarse/rows';
import { registryLock } from './register';
import { series, type Labels, type Shelf } from './schema';
import { CHUNKS_LOCK, chunksOf } from './shelves';

export async function seriesOwnedBy(owner: string): Promise<{ id: number; labels: Labels }[]> {
  return db().select({ id: series.id, labels: series.labels }).from(series).where(eq(series.owner, owner));
}

/** Waits for a compaction in progress. Samples still in batches are left out by the next one. */
export async function deleteOwnedSeries(tx: Database, shelf: Shelf, owners: string[]): Promise<void> {
  const sql = tx.$client;
  await lock(tx, CHUNKS_LOCK);
  const deleted = await sql<{ id: number }[]>`
    delete from series where shelf = ${shelf} and owner = any(${owners}::text[]) returning id`;
  await deleteSamples(
    tx,
    shelf,
    deleted.map((row) => row.id),
  );
}

/** For series that were just deleted, under the lock of the chunks. */
export async function deleteSamples(tx: Database, shelf: Shelf, ids: number[]): Promise<void> {
  const sql = tx.$client;
  await deleteRollups(tx, ids);
  await sql`delete from series_pieces where series_id = any(${ids}::int[])`;
  await sql`delete from ${chunksOf(sql, shelf)} where series_id = any(${ids}::int[])`;
}

/** Deletes series that count against a project's cap, and gives their room back. */
export async function deleteOwnedMetrics(tx: Database, projectId: string, owners: string[]): Promise<void> {
  await lock(tx, CHUNKS_LOCK);
  await lock(tx, registryLock(projectId, 'metricsMs'));
  await tx.$client`
    with ended as (
      delete from series_leases
      where series_id in (select id from series where owner = any(${owners}::text[])) returning until
    )
    update series_usage set leases = leases - freed
    from (select until, count(*) as freed from ended where until > ${now()} group by until) as counted
    where project_id = ${projectId} and series_usage.until = counted.until`;
  await deleteOwnedSeries(tx, 'metricsMs', owners);
}
