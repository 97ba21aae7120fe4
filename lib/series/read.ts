import type { Sql } from 'postgres';
import { db } from '@/lib/platform/database/client';
import type { TimeRange } from '@/lib/platform/range';
import { floorTo } from '@/lib/platform/storage/align';
import { entryOf } from '@/lib/platform/storage/entry';
import { SAMPLE_BYTES, splitBySeries } from './batch';
import { decodeChunks } from './chunk';
import { mergeSamples, searchTime, sliceSamples, type Samples } from './samples';
import type { Shelf } from './schema';
import { chunksOf, WINDOW_MS } from './shelves';

/** Up to this many series are cut out of their batches in SQL; for more, whole batches are cheaper. */
const SLICED_SERIES = 16;

/** The chunks of one series, end to end; or, without a count of samples, a batch. */
interface Stored {
  ids: number[];
  samples: number | null;
  data: Buffer;
}

function selectBatches(sql: Sql, shelf: Shelf, ids: number[], { from, to }: TimeRange) {
  const overlapping = sql`shelf = ${shelf} and max_ts >= ${from} and min_ts < ${to}`;
  if (ids.length > SLICED_SERIES)
    return sql`select id, ids, null, data from series_batches where ${overlapping}`;
  return sql`
    select id, cut.ids, null, substring(data for 1) || cut.samples
    from series_batches, lateral (
      select array_agg(wanted) as ids,
        string_agg(substring(data from 2 + (place - 1) * ${SAMPLE_BYTES}::int for ${SAMPLE_BYTES}::int), '') as samples
      from unnest(${ids}::int[]) as wanted, unnest(array_positions(series_batches.ids, wanted)) as place
    ) as cut
    where ${overlapping} and cut.ids is not null`;
}

/** Every committed sample from `from` up to but without `to`, sorted by time. Series without any are left out. */
export async function readSeries(
  shelf: Shelf,
  ids: number[],
  range: TimeRange,
): Promise<Map<number, Samples>> {
  const sql = db().$client;
  const inRange = sql`
    series_id = any(${ids}::int[]) and start >= ${floorTo(range.from, WINDOW_MS)} and start < ${range.to}`;
  // One statement sees one moment, so a sample that is being compacted is found exactly once.
  const rows = await sql<Stored[]>`
    select 0::bigint as arrival, array[series_id] as ids, sum(samples) as samples,
      string_agg(data, '' order by start, id) as data
    from (
      select series_id, start, 0 as id, samples, data from ${chunksOf(sql, shelf)} where ${inRange}
      union all
      select series_id, start, id, samples, data from series_pieces where ${inRange}
    ) as compacted group by series_id
    union all ${selectBatches(sql, shelf, ids, range)}
    order by arrival`;

  const parts = new Map<number, Samples[]>();
  for (const row of rows)
    if (row.samples !== null) parts.set(row.ids[0]!, [decodeChunks(row.data, row.samples)]);
  const batches = rows.filter((row) => row.samples === null);
  for (const [id, fresh] of await splitBySeries(batches, new Set(ids)))
    entryOf(parts, id, () => []).push(fresh);

  const found = new Map<number, Samples>();
  for (const [id, stored] of parts) {
    const all = mergeSamples(stored);
    const samples = sliceSamples(all, searchTime(all.times, range.from), searchTime(all.times, range.to));
    if (samples.times.length > 0) found.set(id, samples);
  }
  return found;
}

/** A time from which on one of these series has at least `count` samples; 0 when none has that many. */
export async function startOfNewest(shelf: Shelf, ids: number[], count: number): Promise<number> {
  const sql = db().$client;
  // Pieces may repeat one another, so only the largest of a window counts.
  const [found] = await sql<{ start: number }[]>`
    select start from unnest(${ids}::int[]) as wanted, lateral (
      select start, sum(max(samples)) over (order by start desc) as newer from (
        (select start, samples from ${chunksOf(sql, shelf)} where series_id = wanted order by start desc limit ${count})
        union all
        select start, samples from series_pieces where series_id = wanted
      ) as stored group by start
    ) as windows
    where newer >= ${count} order by start desc limit 1`;
  return found?.start ?? 0;
}
