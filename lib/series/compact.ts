import type { Database } from '@/lib/platform/database/client';
import { floorTo } from '@/lib/platform/storage/align';
import { entryOf } from '@/lib/platform/storage/entry';
import { forEachPaced, pagesOf } from '@/lib/platform/storage/pace';
import { inTurn } from '@/lib/platform/storage/transactions';
import { SAMPLE_BYTES, splitBySeries, type Batch } from './batch';
import { chunkRow, livingRows, type ChunkRow } from './chunk-rows';
import { expireChunks } from './expire';
import { mergeSamples, searchTime, sliceSamples, type Samples } from './samples';
import type { Shelf } from './schema';
import { sealWindows } from './seal';
import { CHUNKS_LOCK, SHELVES, WINDOW_MS } from './shelves';

/** Bounds the memory of one pass, and the time that one answer takes to parse. */
const PASS_BYTES = 750_000 * SAMPLE_BYTES;
const FETCH_BYTES = 25_000 * SAMPLE_BYTES;
const SERIES_PER_INSERT = 1000;

async function takeBatches(tx: Database, shelf: Shelf): Promise<{ batches: Batch[]; more: boolean }> {
  const waiting = await tx.$client<{ id: number; bytes: number }[]>`
    select id, length(data) as bytes from series_batches where shelf = ${shelf} order by id`;
  const fetches = new Map<number, number[]>();
  let total = 0;
  for (const { id, bytes } of waiting) {
    if (total >= PASS_BYTES) break;
    entryOf(fetches, floorTo(total, FETCH_BYTES), () => []).push(id);
    total += bytes;
  }
  const batches: Batch[] = [];
  for (const ids of fetches.values()) {
    const rows = await tx.$client<{ ids: number[]; data: Buffer }[]>`
      with taken as (delete from series_batches where id = any(${ids}::bigint[]) returning id, ids, data)
      select ids, data from taken order by id`;
    for (const row of rows) batches.push({ ids: Int32Array.from(row.ids), data: row.data });
  }
  return { batches, more: batches.length < waiting.length };
}

function* piecesOf(seriesId: number, samples: Samples): Generator<ChunkRow> {
  for (let first = 0; first < samples.times.length;) {
    const start = floorTo(samples.times[first]!, WINDOW_MS);
    const end = searchTime(samples.times, start + WINDOW_MS);
    yield chunkRow(seriesId, start, sliceSamples(samples, first, end));
    first = end;
  }
}

/** Turns the oldest batches into pieces, and tells whether more are waiting. */
async function compactBatches(tx: Database, shelf: Shelf): Promise<boolean> {
  const { batches, more } = await takeBatches(tx, shelf);
  const bySeries = await splitBySeries(batches.splice(0));
  for (const page of pagesOf([...bySeries], SERIES_PER_INSERT)) {
    const pieces: ChunkRow[] = [];
    await forEachPaced(page, ([id, samples]) => {
      for (const piece of piecesOf(id, mergeSamples([samples]))) pieces.push(piece);
    });
    await tx.$client`
      insert into series_pieces (shelf, start, series_id, samples, data)
      select ${shelf}, given.* from ${livingRows(tx.$client, pieces)}`;
  }
  return more;
}

/** Moves samples from batches to pieces and from pieces to chunks, and drops what has expired. */
export async function compactSeries(): Promise<void> {
  for (const shelf of SHELVES) {
    while (await inTurn(CHUNKS_LOCK, (tx) => compactBatches(tx, shelf)));
    await sealWindows(shelf, await expireChunks(shelf));
  }
}
