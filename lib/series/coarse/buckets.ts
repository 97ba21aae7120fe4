import { allocateSamples, searchTime, sliceSamples, wordsOf, type Samples } from '../samples';
import { isStale } from '../stale';
import { startOf } from './tiers';

export const PARTS = ['tally', 'first', 'last', 'sum', 'min', 'max'] as const;
export type Part = (typeof PARTS)[number];

/**
 * The buckets of one series that hold a number, in order of time. Each part is shaped like samples, which the
 * chunk codec packs. `tally` has as its times twice the count, plus 1 if a stale marker came last, and as its
 * values what a counter lost in resets. The times of `sum`, `min` and `max` are 0.
 */
export type Buckets<Read extends Part = Part> = Record<Read | 'tally' | 'last', Samples>;

/** Rounded to this, a sum of decimals is a decimal again, which packs to a third of the size. */
const SUM_DIGITS = 15;

export const endsStale = ({ tally }: Buckets<never>, index: number) => tally.times[index]! % 2 === 1;

export function mapParts<Read extends Part>(parts: readonly Read[], make: (part: Read) => Samples) {
  return Object.fromEntries(parts.map((part) => [part, make(part)])) as Record<Read, Samples>;
}

const partsOf = <Read extends Part>(buckets: Buckets<Read>) => Object.keys(buckets) as Read[];

/** The buckets after `from`, up to and with `to`. */
export function bucketsIn<Read extends Part>(
  buckets: Buckets<Read>,
  from: number,
  to: number,
): Buckets<Read> {
  const [start, end] = [searchTime(buckets.last.times, from + 1), searchTime(buckets.last.times, to + 1)];
  if (end - start === buckets.last.times.length) return buckets;
  return mapParts(partsOf(buckets), (part) => sliceSamples(buckets[part], start, end)) as Buckets<Read>;
}

export function joinBuckets<Read extends Part>(runs: Buckets<Read>[]): Buckets<Read> {
  if (runs.length === 1) return runs[0]!;
  const total = runs.reduce((count, run) => count + run.last.times.length, 0);
  return mapParts(partsOf(runs[0]!), (part) => {
    const joined = allocateSamples(total);
    let at = 0;
    for (const run of runs) {
      joined.times.set(run[part].times, at);
      joined.values.set(run[part].values, at);
      at += run[part].times.length;
    }
    return joined;
  }) as Buckets<Read>;
}

/** Joins runs whose times may interleave. */
export function mergeBuckets(runs: Buckets[]): Buckets {
  const joined = joinBuckets(runs);
  if (runs.length === 1) return joined;
  const { times } = joined.last;
  const order = Array.from(times.keys()).sort((a, b) => times[a]! - times[b]!);
  return mapParts(partsOf<Part>(joined), (part) => {
    const sorted = allocateSamples(order.length);
    order.forEach((index, at) => copySample(joined[part], index, sorted, at));
    return sorted;
  });
}

/** Where each run of times that share a span starts and ends. */
export function spansOf(times: Float64Array, spanMs: number): [start: number, end: number][] {
  const spans: [number, number][] = [];
  for (let start = 0; start < times.length; start = spans.at(-1)![1])
    spans.push([start, searchTime(times, startOf(times[start]!, spanMs) + spanMs + 1)]);
  return spans;
}

/** Compensated, as Prometheus sums. */
export function sumOf(values: Float64Array, start: number, end: number, skipNaN = false): number {
  let sum = 0;
  let lost = 0;
  for (let i = start; i < end; i++) {
    const value = values[i]!;
    if (skipNaN && Number.isNaN(value)) continue;
    const next = sum + value;
    lost += Math.abs(sum) >= Math.abs(value) ? sum - next + value : value - next + sum;
    sum = next;
  }
  return Number.isFinite(sum) ? sum + lost : sum;
}

export function leastOf(values: Float64Array, start: number, end: number): number {
  let least = Infinity;
  for (let i = start; i < end; i++) if (values[i]! < least) least = values[i]!;
  return least;
}

export function mostOf(values: Float64Array, start: number, end: number): number {
  let most = -Infinity;
  for (let i = start; i < end; i++) if (values[i]! > most) most = values[i]!;
  return most;
}

export function countOf({ tally }: Buckets<never>, start: number, end: number): number {
  let count = 0;
  for (let i = start; i < end; i++) count += Math.floor(tally.times[i]! / 2);
  return count;
}

/** What a counter lost in resets, within these buckets and between them. */
export function resetsOf({ tally, first, last }: Buckets<'first'>, start: number, end: number): number {
  let lost = tally.values[start]!;
  for (let i = start + 1; i < end; i++)
    lost += tally.values[i]! + (first.values[i]! < last.values[i - 1]! ? last.values[i - 1]! : 0);
  return lost;
}

const tidy = (sum: number) => (Number.isInteger(sum) ? sum : Number(sum.toPrecision(SUM_DIGITS)));

function copySample(from: Samples, index: number, to: Samples, at: number): void {
  to.times[at] = from.times[index]!;
  to.values[at] = from.values[index]!;
}

/** Stale markers and NaNs are not counted. */
export function bucketSamples(samples: Samples, bucketMs: number): Buckets {
  const { times, values } = samples;
  const words = wordsOf(values);
  const spans = spansOf(times, bucketMs);
  const buckets = mapParts(PARTS, () => allocateSamples(spans.length));
  let at = 0;
  for (const [start, end] of spans) {
    let count = 0;
    let lost = 0;
    let last = -1;
    for (let i = start; i < end; i++) {
      if (Number.isNaN(values[i])) continue;
      if (count++ === 0) copySample(samples, i, buckets.first, at);
      else if (values[i]! < values[last]!) lost += values[last]!;
      last = i;
    }
    if (count === 0) continue;
    copySample(samples, last, buckets.last, at);
    buckets.tally.times[at] = 2 * count + Number(isStale(words, end - 1));
    buckets.tally.values[at] = lost;
    buckets.sum.values[at] = tidy(sumOf(values, start, end, true));
    buckets.min.values[at] = leastOf(values, start, end);
    buckets.max.values[at++] = mostOf(values, start, end);
  }
  return at === spans.length ? buckets : mapParts(PARTS, (part) => sliceSamples(buckets[part], 0, at));
}

export function coarsen(fine: Buckets, bucketMs: number): Buckets {
  const spans = spansOf(fine.last.times, bucketMs);
  const buckets = mapParts(PARTS, () => allocateSamples(spans.length));
  spans.forEach(([start, end], at) => {
    copySample(fine.first, start, buckets.first, at);
    copySample(fine.last, end - 1, buckets.last, at);
    buckets.tally.times[at] = 2 * countOf(fine, start, end) + Number(endsStale(fine, end - 1));
    buckets.tally.values[at] = resetsOf(fine, start, end);
    buckets.sum.values[at] = tidy(sumOf(fine.sum.values, start, end));
    buckets.min.values[at] = leastOf(fine.min.values, start, end);
    buckets.max.values[at] = mostOf(fine.max.values, start, end);
  });
  return buckets;
}
