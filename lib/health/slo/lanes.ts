import { bucketStarts } from '@/lib/checks/runs/stats';
import { now } from '@/lib/platform/clock';
import { MINUTE, SECOND } from '@/lib/platform/duration';
import type { TimeRange } from '@/lib/platform/range';
import { sumTallies } from '@/lib/traces/rollups/tally';
import type { RequestTally } from '@/lib/traces/span';
import type { RequestLanes } from './contracts';
import { percentOf } from './objectives';

const CHART_BUCKETS = 150;

/** The buckets of the charts of runs, so that all lanes share an axis. */
export const laneStarts = (range: TimeRange) => bucketStarts(range, CHART_BUCKETS);

export const failedPercentOf = ({ count, errors }: RequestTally) => percentOf({ total: count, bad: errors });

export function lanesOf(x: number[], range: TimeRange, tallies: RequestTally[]): RequestLanes {
  const end = Math.min(range.to, now());
  const rate = (count: number, from: number, to: number) => (count * SECOND) / Math.max(to - from, SECOND);
  const first = tallies.findIndex(({ count }) => count > 0);
  const all = sumTallies(tallies);
  return {
    x,
    stepMs: x.length > 1 ? x[1]! - x[0]! : MINUTE,
    perSecond: x.map((start, index) => {
      const to = Math.min(x[index + 1] ?? end, end);
      // The newest requests are still with their exporters, which would look like a drop.
      const isIncomplete = index > first && to === end && now() - start < MINUTE;
      return first < 0 || index < first || start >= end || isIncomplete
        ? null
        : rate(tallies[index]!.count, start, to);
    }),
    failedPercent: tallies.map(failedPercentOf),
    p50: tallies.map(({ latency }) => latency.percentileMs(50)),
    p95: tallies.map(({ latency }) => latency.percentileMs(95)),
    total: {
      requests: all.count,
      perSecond: rate(all.count, x[first] ?? range.from, end),
      failedPercent: failedPercentOf(all),
      p95: all.latency.percentileMs(95),
    },
  };
}
