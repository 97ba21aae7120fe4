import type { Labels } from '@/lib/series/schema';
import type { StoredSeries } from './source';

/** Times are in milliseconds. */
export type QueryValue =
  | { type: 'scalar'; time: number; value: number }
  | { type: 'string'; time: number; value: string }
  | { type: 'vector'; time: number; samples: { labels: Labels; value: number }[] }
  | { type: 'matrix'; series: StoredSeries[] };

export interface QueryResult<Value extends QueryValue = QueryValue> {
  value: Value;
  warnings: string[];
  infos: string[];
}

export type RangeResult = QueryResult<Extract<QueryValue, { type: 'matrix' }>>;

/** Both ends are evaluated. */
export interface Steps {
  start: number;
  end: number;
  stepMs: number;
}

/** The query's own fault, or a limit that it met. `kind` is Prometheus's `errorType`. */
export class QueryError extends Error {
  constructor(
    readonly kind: 'bad_data' | 'execution' | 'timeout' | 'canceled',
    message: string,
  ) {
    super(message);
  }
}
