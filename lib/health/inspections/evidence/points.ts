import { now } from '@/lib/platform/clock';
import { MINUTE } from '@/lib/platform/duration';
import type { TimeRange } from '@/lib/platform/range';
import { readSeries } from '@/lib/series/read';
import type { Samples } from '@/lib/series/samples';
import type { Shelf } from '@/lib/series/schema';
import type { Point } from '../lines';

/** It reaches past now, since a sender's clock may be a little ahead. */
export const lastRange = (ms: number): TimeRange => ({ from: now() - ms, to: now() + MINUTE });

export function pointsOf(samples?: Samples): Point[] {
  const points: Point[] = [];
  samples?.values.forEach((value, i) => Number.isFinite(value) && points.push([samples.times[i]!, value]));
  return points;
}

/** The rows that have numbers in the range, each with them. */
export async function withPoints<Row extends { id: number }>(shelf: Shelf, rows: Row[], range: TimeRange) {
  const ids = rows.map(({ id }) => id);
  const found = await readSeries(shelf, ids, range);
  return rows.flatMap((row) => {
    const points = pointsOf(found.get(row.id));
    return points.length > 0 ? [{ ...row, points }] : [];
  });
}
