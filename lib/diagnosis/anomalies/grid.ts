import { HOUR, MINUTE } from '@/lib/platform/duration';
import type { TimeRange } from '@/lib/platform/range';
import { ceilTo, floorTo } from '@/lib/platform/storage/align';
import { finestStepAt, TIERS } from '@/lib/traces/rollups/tiers';

const BUCKETS_IN_RANGE = 60;

export interface Grid {
  /** The start of each bucket, the baseline's first. */
  x: number[];
  stepMs: number;
  /** The first bucket of the range. */
  start: number;
  to: number;
}

/** The range in about 60 buckets, after a baseline twice as long and of two hours at least. */
export function gridOf({ from, to }: TimeRange): Grid {
  const baselineMs = 2 * Math.max(to - from, HOUR);
  const wanted = Math.max((to - from) / BUCKETS_IN_RANGE, MINUTE, finestStepAt(from - baselineMs));
  const stepMs = ceilTo(wanted, TIERS.findLast((tier) => tier.stepMs <= wanted)!.stepMs);
  const start = Math.ceil(baselineMs / stepMs);
  const first = floorTo(from, stepMs) - start * stepMs;
  const x = Array.from({ length: Math.ceil((to - first) / stepMs) }, (_, index) => first + index * stepMs);
  return { x, stepMs, start, to };
}
