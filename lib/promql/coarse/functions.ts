import {
  countOf,
  endsStale,
  leastOf,
  mostOf,
  resetsOf,
  sumOf,
  type Buckets,
  type Part,
} from '@/lib/series/coarse/buckets';
import { coveredMs } from '../functions/rates';

/** The buckets from `start` up to but without `end` fill the time after `from`, up to and with `to`. */
interface Window {
  start: number;
  end: number;
  from: number;
  to: number;
  /** The length that the query asked for, which may be less. */
  askedMs: number;
}

export interface CoarseFunction {
  parts: Part[];
  /** Called with at least one bucket. */
  of: (buckets: Buckets, window: Window) => number | undefined;
}

/** A total over a widened window is brought back to the asked length, so that it keeps its unit. */
const share = ({ from, to, askedMs }: Window) => askedMs / (to - from);

function change(buckets: Buckets, window: Window, isCounter: boolean): number | undefined {
  const { start, end, from, to } = window;
  const count = countOf(buckets, start, end);
  if (count < 2) return undefined;
  const { first, last } = buckets;
  const firstValue = first.values[start]!;
  const grown = last.values[end - 1]! - firstValue + (isCounter ? resetsOf(buckets, start, end) : 0);
  const sampled = last.times[end - 1]! - first.times[start]!;
  const [before, after] = [first.times[start]! - from, to - last.times[end - 1]!];
  const covered = coveredMs(grown, isCounter ? firstValue : NaN, count - 1, before, sampled, after);
  return grown * (covered / sampled) * share(window);
}

export const COARSE_FUNCTIONS = new Map<string, CoarseFunction>(
  Object.entries({
    rate: {
      parts: ['first'],
      of(buckets, window) {
        const grown = change(buckets, window, true);
        return grown === undefined ? undefined : grown / (window.askedMs / 1000);
      },
    },
    increase: { parts: ['first'], of: (buckets, window) => change(buckets, window, true) },
    delta: { parts: ['first'], of: (buckets, window) => change(buckets, window, false) },
    avg_over_time: {
      parts: ['sum'],
      of: (buckets, { start, end }) => sumOf(buckets.sum.values, start, end) / countOf(buckets, start, end),
    },
    sum_over_time: {
      parts: ['sum'],
      of: ({ sum }, window) => sumOf(sum.values, window.start, window.end) * share(window),
    },
    count_over_time: {
      parts: [],
      of: (buckets, window) => countOf(buckets, window.start, window.end) * share(window),
    },
    min_over_time: { parts: ['min'], of: ({ min }, { start, end }) => leastOf(min.values, start, end) },
    max_over_time: { parts: ['max'], of: ({ max }, { start, end }) => mostOf(max.values, start, end) },
    last_over_time: { parts: [], of: ({ last }, { end }) => last.values[end - 1] },
    present_over_time: { parts: [], of: () => 1 },
  } satisfies Record<string, CoarseFunction>),
);

/** The value at the window's end. Any value of the bucket would count a series beside the one that replaced it. */
export const PLAIN_SELECTOR: CoarseFunction = {
  parts: [],
  of: (buckets, { end, to, askedMs }) =>
    buckets.last.times[end - 1]! > to - askedMs && !endsStale(buckets, end - 1)
      ? buckets.last.values[end - 1]
      : undefined,
};
