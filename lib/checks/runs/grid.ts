import { now } from '@/lib/platform/clock';
import { DAY, HOUR, MINUTE } from '@/lib/platform/duration';
import type { TimeRange } from '@/lib/platform/range';
import { ceilTo, floorTo } from '@/lib/platform/storage/align';
import { Tally } from './tally';

const STEPS = [
  ...[1, 2, 5, 10, 15, 30].map((minutes) => minutes * MINUTE),
  ...[1, 2, 4, 8, 12].map((hours) => hours * HOUR),
  ...[1, 2, 4, 7, 14, 28].map((days) => days * DAY),
];

/** Buckets aligned to the epoch. `to` is left out, and the first and last bucket may be partial. */
export interface Grid extends TimeRange {
  stepMs: number;
}

/** The step nearest to the wish, among the multiples of `finestMs`. */
export function gridOf({ from, to }: TimeRange, buckets: number, finestMs: number): Grid {
  const distance = (step: number) => Math.abs(Math.log((step * buckets) / (to - from)));
  const stepMs = STEPS.filter((step) => step % finestMs === 0).reduce((best, step) =>
    distance(step) < distance(best) ? step : best,
  );
  // A range that ends now includes a run of this very millisecond.
  return { from, to: to === now() ? to + 1 : to, stepMs };
}

/** A tally for each bucket of a grid. */
export class Buckets {
  readonly tallies: Tally[];
  readonly first: number;

  constructor(readonly grid: Grid) {
    this.first = floorTo(grid.from, grid.stepMs);
    const length = (ceilTo(grid.to, grid.stepMs) - this.first) / grid.stepMs;
    this.tallies = Array.from({ length }, () => new Tally());
  }

  at(time: number): Tally {
    return this.tallies[Math.floor((time - this.first) / this.grid.stepMs)]!;
  }

  total(): Tally {
    return this.tallies.reduce((sum, tally) => sum.add(tally), new Tally());
  }
}
