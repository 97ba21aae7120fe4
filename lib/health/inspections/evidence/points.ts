import { now } from '@/lib/platform/clock';
import { MINUTE } from '@/lib/platform/duration';
import { readSeries } from '@/lib/series/read';
import type { Shelf } from '@/lib/series/schema';
import type { Point } from '../lines';

/** The rows that have numbers in the last `windowMs`, each with them. */
export async function withPoints<Row extends { id: number }>(shelf: Shelf, rows: Row[], windowMs: number) {
  const ids = rows.map(({ id }) => id);
  // A sender's clock may be a little ahead.
  const found = await readSeries(shelf, ids, { from: now() - windowMs, to: now() + MINUTE });
  return rows.flatMap((row) => {
    const points: Point[] = [];
    const samples = found.get(row.id);
    samples?.values.forEach((value, i) => Number.isFinite(value) && points.push([samples.times[i]!, value]));
    return points.length > 0 ? [{ ...row, points }] : [];
  });
}
