import { ORIGINS } from './batch';
import type { Parts } from './days';
import { decodeColumn } from './column';

/** `time` is in milliseconds from the day's start. `event` is 0 for a view. */
export const HIT_COLUMNS = ['time', 'event', 'path', 'properties'] as const;

/** What a visit takes from its first view, or for `exitPage` from its last. */
export const TRAITS = ['entryPage', 'exitPage', ...ORIGINS] as const;

/** `size` is a visit's number of hits. `returning` is 1 where the visit before is the same visitor's. */
const INTEGER_COLUMNS = [...HIT_COLUMNS, ...TRAITS, 'size', 'returning'] as const;
export const COLUMNS = [...INTEGER_COLUMNS, 'visitor'] as const;
export type Column = (typeof COLUMNS)[number];

/** Enough to count totals. */
export const TIMELINE: Column[] = ['time', 'event', 'size', 'returning'];

/**
 * A day's raw hits, column by column: visitor after visitor, each one's in order of time. Texts are ids of
 * names. A column that was not read is empty.
 */
export type Visits = Record<(typeof INTEGER_COLUMNS)[number], Int32Array> & { visitor: Float64Array };

export const RAW_PREFIX = 'raw.';
export const rawPart = (column: Column) => RAW_PREFIX + column;

export function decodeVisits(parts?: Parts): Visits {
  const valuesOf = (column: Column) => {
    const data = parts?.get(rawPart(column));
    return data ? decodeColumn(data) : [];
  };
  const columns = INTEGER_COLUMNS.map((column) => [column, new Int32Array(valuesOf(column))]);
  return { ...Object.fromEntries(columns), visitor: new Float64Array(valuesOf('visitor')) } as Visits;
}
