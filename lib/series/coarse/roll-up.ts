import { db, type Database } from '@/lib/platform/database/client';
import { DAY, HOUR, MINUTE } from '@/lib/platform/duration';
import type { TimeRange } from '@/lib/platform/range';
import { ceilTo, floorTo } from '@/lib/platform/storage/align';
import { forEachPaced } from '@/lib/platform/storage/pace';
import { dropPartitionsBefore } from '@/lib/platform/storage/partitions';
import { inTurn } from '@/lib/platform/storage/transactions';
import { decodeChunks } from '../chunk';
import { completeFrom } from '../expire';
import { searchTime, sliceSamples } from '../samples';
import type { Shelf } from '../schema';
import { CHUNKS_LOCK, chunksOf, SHELVES, WINDOW_MS } from '../shelves';
import { bucketSamples, bucketsIn, coarsen, joinBuckets, PARTS, type Buckets } from './buckets';
import { markOldChunks } from './marks';
import { readRows, writeRows } from './rows';
import { DAYS, HOURS, keptFrom, startOf, type Tier } from './tiers';

/** Leaves the rest of a backlog to the next compaction, which would otherwise wait for it. */
const LONGEST_RUN_MS = MINUTE;

/** Replaces the buckets of a range, and returns the whole rows that now hold them. */
async function replaceBuckets(tx: Database, tier: Tier, range: TimeRange, fresh: Map<number, Buckets>) {
  const rows = await readRows(tx, tier, [...fresh.keys()], range, PARTS);
  await forEachPaced(fresh, ([id, buckets]) => {
    const old = rows.get(id);
    const runs = old
      ? [bucketsIn(old, -1, range.from), buckets, bucketsIn(old, range.to, Infinity)]
      : [buckets];
    rows.set(id, joinBuckets(runs));
  });
  await writeRows(tx, tier, rows);
  return rows;
}

/** A sample at the very start of a chunk ends the bucket before. Without stored hours, whole days are redone. */
function touchedBy(start: number, until: number): TimeRange {
  const unit = start < keptFrom(HOURS) + 2 * DAY ? DAY : HOUR;
  return { from: startOf(start, unit), to: ceilTo(until, unit) };
}

async function rollUpOldestMark(tx: Database, shelf: Shelf): Promise<boolean> {
  const sql = tx.$client;
  // With the later marks of the same series and day, each of which would leave another dead copy of their rows.
  const [mark] = await sql<{ start: number; until: number; ids: number[] }[]>`
    with oldest as (select start, ids from series_marks where shelf = ${shelf} order by start limit 1),
    taken as (
      delete from series_marks as mark using oldest
      where shelf = ${shelf} and mark.start / ${DAY}::bigint = oldest.start / ${DAY}::bigint and mark.ids = oldest.ids
      returning mark.start, mark.until, mark.ids
    ) select min(start) as start, max(until) as until, ids from taken group by ids`;
  if (!mark) return false;
  const touched = touchedBy(mark.start, mark.until);
  const chunks = await sql<{ id: number; samples: number; data: Buffer }[]>`
    select series_id as id, sum(samples) as samples, string_agg(data, '' order by start) as data
    from ${chunksOf(sql, shelf)}
    where series_id = any(${mark.ids}::int[]) and start between ${floorTo(touched.from, WINDOW_MS)} and ${touched.to}
    group by series_id`;
  // Asked after the chunks were read, so that a day that expired meanwhile keeps its rollups.
  const range = { from: Math.max(touched.from, await completeFrom(shelf)), to: touched.to };
  if (range.from >= range.to || chunks.length === 0) return true;

  const hours = new Map<number, Buckets>();
  await forEachPaced(chunks, ({ id, samples, data }) => {
    const all = decodeChunks(data, samples);
    const within = sliceSamples(
      all,
      searchTime(all.times, range.from + 1),
      searchTime(all.times, range.to + 1),
    );
    hours.set(id, bucketSamples(within, HOUR));
  });
  const days = new Map<number, Buckets>();
  await forEachPaced(await replaceBuckets(tx, HOURS, range, hours), ([id, buckets]) =>
    days.set(id, coarsen(buckets, DAY)),
  );
  await replaceBuckets(tx, DAYS, { from: floorTo(range.from, DAY), to: ceilTo(range.to, DAY) }, days);
  return true;
}

/** Days stay at least as long as raw data, which they may stand in for. */
async function expireRollups(): Promise<void> {
  const horizons = await Promise.all(SHELVES.map(completeFrom));
  await dropPartitionsBefore(HOURS.table, keptFrom(HOURS));
  await dropPartitionsBefore(DAYS.table, Math.min(keptFrom(DAYS), ...horizons));
}

/** Rolls up the chunks that changed, and returns the day from which raw data is still needed for that. */
export async function rollUpChunks(shelf: Shelf): Promise<number> {
  await markOldChunks(shelf);
  const deadline = performance.now() + LONGEST_RUN_MS;
  while (performance.now() < deadline && (await inTurn(CHUNKS_LOCK, (tx) => rollUpOldestMark(tx, shelf))));
  await expireRollups();
  const [oldest] = await db().$client<{ start: number }[]>`
    select start from series_marks where shelf = ${shelf} order by start limit 1`;
  return oldest ? startOf(oldest.start, DAY) : Infinity;
}
