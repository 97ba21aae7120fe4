import { DAY, HOUR, MINUTE } from '@/lib/platform/duration';
import type { TimeRange } from '@/lib/platform/range';
import { ceilTo, floorTo } from '@/lib/platform/storage/align';

/** The steps that counts are rolled up by, coarsest first. */
export const TIERS = [HOUR, 10 * MINUTE, MINUTE];

const STEPS = [1, 2, 3, 10, 20, 30, 60, 120, 180, 360, 720].map((minutes) => minutes * MINUTE);
const MOST_STEPS = 90;

/** Whole steps, which end before `to`. */
export interface Grid extends TimeRange {
  stepMs: number;
}

export function gridOf({ from, to }: TimeRange, stepMs: number): Grid {
  return { from: floorTo(from, stepMs), to: ceilTo(to, stepMs), stepMs };
}

export function gridFor(range: TimeRange): Grid {
  const least = (range.to - range.from) / MOST_STEPS;
  return gridOf(range, STEPS.find((step) => step >= least) ?? ceilTo(least, DAY));
}

export const zerosFor = ({ from, to, stepMs }: Grid) => new Array<number>((to - from) / stepMs).fill(0);
