import { invalid } from '@/lib/platform/http/problem';
import type { Labels } from '@/lib/series/schema';
import type { QueryValue } from '../result';
import { VALUE_COLUMN } from './contracts';

const MOST_ROWS = 100_000;
const natural = new Intl.Collator('en', { numeric: true });

export interface Row {
  labels: Labels;
  time: number;
  value: number | string;
}

export function rowsOf(result: QueryValue): Row[] {
  if (result.type === 'scalar' || result.type === 'string')
    return [{ labels: {}, time: result.time, value: result.value }];
  if (result.type === 'vector') return result.samples.map((sample) => ({ ...sample, time: result.time }));
  if (result.series.reduce((count, { times }) => count + times.length, 0) > MOST_ROWS) {
    const limit = MOST_ROWS.toLocaleString('en');
    throw invalid('query', `gives more than ${limit} rows; select fewer series or a shorter range`);
  }
  return result.series.flatMap(({ labels, times, values }) =>
    Array.from(times, (time, index) => ({ labels, time, value: values[index]! })),
  );
}

/** The metric's name comes first. */
export function labelNamesOf(rows: Row[]): string[] {
  const sets = [...new Set(rows.map(({ labels }) => labels))];
  const names = new Set(sets.flatMap((labels) => Object.keys(labels)));
  return [...(names.delete('__name__') ? ['__name__'] : []), ...[...names].sort()];
}

export const labelOf = ({ labels }: Row, name: string) => (Object.hasOwn(labels, name) ? labels[name]! : '');

/** NaN stays last in either order. */
export function sortRows(rows: Row[], column: string, order: 'asc' | 'desc'): Row[] {
  const sign = order === 'asc' ? 1 : -1;
  if (column !== VALUE_COLUMN)
    return rows.toSorted((a, b) => sign * natural.compare(labelOf(a, column), labelOf(b, column)));
  const isNoNumber = ({ value }: Row) => Number(Number.isNaN(value));
  return rows.toSorted((a, b) => isNoNumber(a) - isNoNumber(b) || sign * (Number(a.value) - Number(b.value)));
}

export function valueAsText({ value }: Row): string {
  return value === Infinity ? '+Inf' : value === -Infinity ? '-Inf' : String(value);
}
