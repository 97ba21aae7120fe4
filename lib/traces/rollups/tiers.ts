import { now } from '@/lib/platform/clock';
import { DAY, HOUR, MINUTE } from '@/lib/platform/duration';
import type { TimeRange } from '@/lib/platform/range';
import { ceilTo, floorTo } from '@/lib/platform/storage/align';

/** Finest first. A tier's place here is stored. */
export const TIERS = [
  { stepMs: MINUTE, keptMs: 8 * DAY },
  { stepMs: 5 * MINUTE, keptMs: 32 * DAY },
  { stepMs: HOUR, keptMs: 100 * DAY },
  { stepMs: 6 * HOUR, keptMs: 400 * DAY },
];

export function finestStepAt(time: number): number {
  const age = now() - time;
  return (TIERS.find(({ keptMs }) => age <= keptMs) ?? TIERS.at(-1)!).stepMs;
}

export const edgeBefore = (time: number) => floorTo(time, finestStepAt(time));
export const edgeAfter = (time: number) => ceilTo(time, finestStepAt(time));

/** What a read of this range covers: each end moves out to the finest rollup that is kept there. */
export const widen = ({ from, to }: TimeRange): TimeRange => ({ from: edgeBefore(from), to: edgeAfter(to) });

interface Stretch extends TimeRange {
  tier: number;
}

/** The coarsest buckets that fill the time between ascending edges, and cross none. */
export function stretchesBetween(edges: number[]): Stretch[] {
  const stretches: Stretch[] = [];
  let time = edges[0]!;
  for (const edge of edges) {
    while (time < edge) {
      const tier = TIERS.findLastIndex(({ stepMs }) => time % stepMs === 0 && time + stepMs <= edge);
      const last = stretches.at(-1);
      const to = time + TIERS[tier]!.stepMs;
      if (last?.tier === tier) last.to = to;
      else stretches.push({ tier, from: time, to });
      time = to;
    }
  }
  return stretches;
}
