import type { Database } from '../database/client';
import type { TimeRange } from '../range';
import { into, type Part, type Sink } from './sink';

/** Says that a bucket's rollups are behind. `data` is the signal's own: what they lack, or where to find it. */
export interface Mark {
  bucket: number;
  data: Buffer;
}

const sink: Sink<Mark & { signal: string }> = {
  name: 'dirty_marks',
  sizeOf: (mark) => 64 + mark.data.length,
  insert: (sql, marks) => sql`
    insert into dirty_marks (signal, bucket, data)
    select * from unnest(
      ${marks.map((mark) => mark.signal)}::text[],
      ${marks.map((mark) => mark.bucket)}::bigint[],
      ${marks.map((mark) => mark.data)}::bytea[])`,
};

/** Goes into the same `write` as the data that it marks. */
export function marksPart(signal: string, marks: Mark[]): Part {
  return into(
    sink,
    marks.map((mark) => ({ signal, ...mark })),
  );
}

export async function readMarks(database: Database, signal: string, range: TimeRange): Promise<Mark[]> {
  return database.$client<Mark[]>`
    select bucket, data from dirty_marks
    where signal = ${signal} and bucket >= ${range.from} and bucket < ${range.to}`;
}

/**
 * Clears and returns the oldest marks, up to about `maxBytes`. One that commits meanwhile stays for the
 * next call, and all of them return if the transaction fails.
 */
export async function takeMarks(
  tx: Database,
  signal: string,
  before: number,
  maxBytes: number,
): Promise<Mark[]> {
  return tx.$client<Mark[]>`
    delete from dirty_marks where id = any(array(
      select id from (
        select id, sum(length(data)) over (order by bucket, id) - length(data) as bytes_before
        from dirty_marks where signal = ${signal} and bucket < ${before}
      ) as oldest where bytes_before < ${maxBytes}))
    returning bucket, data`;
}
