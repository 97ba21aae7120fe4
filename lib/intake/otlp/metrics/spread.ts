import type { Labels } from '@/lib/series/schema';
import { boundAt, countsUpTo, isEdge, powersFor } from './exponential';
import { formatBound } from './names';
import type { Kind, Metric } from './read-metric';
import type { Point } from './read-point';

const LEAST_SCALE = -10;
const MOST_SCALE = 20;

/** One of the series that a point is spread over. */
export interface Member {
  suffix: string;
  labels: Labels;
  /** Tells it from the point's other members. */
  key: string;
  counts: boolean;
}

type Add = (member: Member, value: number) => void;
/** Gives each member its value, or says what is wrong with the point. */
type Spread = (point: Point, add: Add) => string | void;

const memberOf = (suffix: string, counts: boolean, labels: Labels = {}): Member => ({
  suffix,
  labels,
  key: `${suffix}${Object.values(labels).join()} `,
  counts,
});
const bucketAt = (bound: number) => memberOf('_bucket', true, { le: formatBound(bound) });

export const GAUGE = memberOf('', false);
const COUNTER = memberOf('', true);
const [SUM, COUNT] = [memberOf('_sum', true), memberOf('_count', true)];
const [UP_TO_ZERO, EVERYTHING] = [bucketAt(0), bucketAt(Infinity)];

function number({ kind, isMonotonic }: Metric): Spread {
  const member = kind === 'sum' && isMonotonic ? COUNTER : GAUGE;
  return ({ value, isStale }, add) =>
    value === null && !isStale ? 'a point has no value' : add(member, value ?? 0);
}

function addTotals({ sum, count, isStale }: Point, add: Add): void {
  if (sum !== null || isStale) add(SUM, sum ?? 0);
  add(COUNT, count);
}

function histogram(): Spread {
  let known: number[] = [];
  let buckets: Member[] = [];
  return (point, add) => {
    const { bounds, counts } = point;
    const hasBuckets = bounds.length > 0 && !point.isStale;
    if (hasBuckets && counts.length !== bounds.length + 1) return 'a point needs one more bucket than bounds';
    if (bounds.length !== known.length || bounds.some((bound, i) => bound !== known[i])) {
      if (!bounds.every((bound, i) => bound > (bounds[i - 1] ?? -Infinity)))
        return "a point's bounds must rise";
      known = bounds;
      buckets = bounds.filter((bound) => bound < Infinity).map(bucketAt);
    }
    let total = 0;
    for (let i = 0; i < buckets.length; i++) add(buckets[i]!, (total += counts[i] ?? 0));
    add(EVERYTHING, point.count);
    return addTotals(point, add);
  };
}

function exponentialHistogram({ unit, temporality }: Metric): Spread {
  const powers = powersFor(unit);
  const buckets = powers.map((power) => bucketAt(boundAt(power)));
  return (point, add) => {
    const { scale, isStale } = point;
    if (scale < LEAST_SCALE || scale > MOST_SCALE)
      return `a scale must be from ${LEAST_SCALE} to ${MOST_SCALE}`;
    add(UP_TO_ZERO, point.zeroOrLess);
    // Inside a bucket, a running count would fall as the scale does, and that would read as a restart.
    const hasAll = scale > 0 || temporality === 'delta' || isStale;
    countsUpTo(point, powers).forEach((count, i) => {
      if (hasAll || isEdge(powers[i]!, scale)) add(buckets[i]!, count);
    });
    add(EVERYTHING, point.count);
    return addTotals(point, add);
  };
}

const summary = (): Spread => (point, add) => {
  for (const { quantile, value } of point.quantiles)
    add(memberOf('', false, { quantile: formatBound(quantile) }), value);
  addTotals({ ...point, sum: point.sum ?? 0 }, add);
};

export const SPREADS: Record<Kind, (metric: Metric) => Spread> = {
  gauge: number,
  sum: number,
  histogram,
  exponentialHistogram,
  summary,
};
