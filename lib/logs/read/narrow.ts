import type { Fragment, Sql } from 'postgres';
import type { TimeRange } from '@/lib/platform/range';
import { ceilTo } from '@/lib/platform/storage/align';
import { LEVELS } from '../contracts';
import { forEachTextKey, forEachValueKey, mayHold } from '../store/bloom';
import { BATCH_SPAN_MS } from '../store/insert';
import { forEachIdKey, sourceKey, traceKey } from '../store/keys';
import type { Selection } from './selection';

/** The batches that overlap a range, whose `to` is outside it. */
export const overlaps = (sql: Sql, { from, to }: TimeRange) =>
  sql`max_ts >= ${from} and max_ts < ${ceilTo(to, BATCH_SPAN_MS)} and min_ts < ${to}`;

/** What a batch's plain columns tell. */
export function mayBeOf(sql: Sql, { projectIds, serviceIds, levels, traceId }: Selection): Fragment {
  const wanted = levels ?? [...LEVELS.keys()];
  const sources = serviceIds?.flatMap((id) => wanted.map((level) => sourceKey(id, level)));
  // With one project the index gives the order of time.
  return sql`
    ${projectIds.length === 1 ? sql`project_id = ${projectIds[0]!}` : sql`project_id = any(${projectIds}::text[])`}
    ${levels ? sql`and levels & ${levels.reduce((bits, level) => bits | (1 << level), 0)}::smallint <> 0` : sql``}
    ${sources ? sql`and sources && ${sources}::text[]` : sql``}
    ${traceId ? sql`and traces @> array[${traceKey(traceId)}::int]` : sql``}`;
}

/** What a batch's Bloom filter tells. */
export function mayMatch(sql: Sql, { present, attributes, spanId, patternId }: Selection): Fragment {
  const keys = new Set<number>();
  const add = (key: number) => void keys.add(key);
  for (const text of present) forEachTextKey(text, add);
  if (patternId) forEachIdKey(patternId, add);
  for (const [name, value] of attributes) forEachValueKey(name, value, add);
  if (spanId) forEachIdKey(spanId, add);
  // The rarest first: ids, then the end of a word.
  return mayHold(sql, [...keys].reverse());
}
