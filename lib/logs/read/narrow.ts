import type { Fragment, Sql } from 'postgres';
import type { TimeRange } from '@/lib/platform/range';
import { ceilTo } from '@/lib/platform/storage/align';
import { LEVELS } from '../contracts';
import { hashValue, mayHold, textKeys, valueKeys } from '@/lib/platform/storage/bloom';
import { BATCH_SPAN_MS } from '../store/insert';
import { hashId, sourceKey, traceKey } from '../store/keys';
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
  const keys = [
    ...present.flatMap((text) => [...textKeys(text)]),
    ...(patternId ? valueKeys(hashId(patternId)) : []),
    ...attributes.flatMap(([name, value]) => valueKeys(hashValue(name, value))),
    ...(spanId ? valueKeys(hashId(spanId)) : []),
  ];
  // The rarest first: ids, then the end of a word.
  return mayHold(sql, [...new Set(keys.reverse())]);
}
