import type { Point } from '@/lib/health/inspections/lines';
import type { TimeRange } from '@/lib/platform/range';

const CELLS = 30;

/** The highest point of each cell, so that one restart or one failed run shows. */
export function sparklineOfPoints(points: Point[], { from, to }: TimeRange): (number | null)[] {
  const cells = new Array<number | null>(CELLS).fill(null);
  for (const [time, value] of points) {
    if (time < from || time > to) continue;
    const cell = Math.min(CELLS - 1, Math.floor(((time - from) / (to - from)) * CELLS));
    cells[cell] = Math.max(cells[cell] ?? -Infinity, Number(value.toPrecision(3)));
  }
  return cells;
}
