import type { Sql } from 'postgres';
import { encodeChunk } from './chunk';
import type { Samples } from './samples';

export interface ChunkRow {
  start: number;
  seriesId: number;
  samples: number;
  data: Buffer;
}

export function chunkRow(seriesId: number, start: number, samples: Samples): ChunkRow {
  return { start, seriesId, samples: samples.times.length, data: encodeChunk(samples) };
}

/** A table of the rows, without those whose series has been deleted. */
export function livingRows(sql: Sql, rows: ChunkRow[]) {
  return sql`
    unnest(
      ${rows.map((row) => row.start)}::bigint[],
      ${rows.map((row) => row.seriesId)}::int[],
      ${rows.map((row) => row.samples)}::int[],
      ${rows.map((row) => row.data)}::bytea[]
    ) as given (start, series_id, samples, data)
    where (select id from series where id = series_id) is not null`;
}
