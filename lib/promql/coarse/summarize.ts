import { now } from '@/lib/platform/clock';
import { DAY, MINUTE } from '@/lib/platform/duration';
import { ceilTo, floorTo } from '@/lib/platform/storage/align';
import { entryOf } from '@/lib/platform/storage/entry';
import { pagesOf } from '@/lib/platform/storage/pace';
import type { Buckets } from '@/lib/series/coarse/buckets';
import { readRollups, surveyRange } from '@/lib/series/coarse/read';
import { DAYS, finestTier, type Tier } from '@/lib/series/coarse/tiers';
import { allocateSamples, sliceSamples, type Samples } from '@/lib/series/samples';
import type { Labels, Shelf } from '@/lib/series/schema';
import { QueryError } from '../result';
import type { Budget, Reading, StoredSeries } from '../source';
import { COARSE_FUNCTIONS, PLAIN_SELECTOR, type CoarseFunction } from './functions';

export interface Found {
  shelf: Shelf;
  id: number;
  labels: Labels;
  lookbackMs?: number;
}

/** More raw samples than this take seconds. */
const MOST_RAW_SAMPLES = 20_000_000;
/** A query with shorter steps and windows asks for detail that rollups do not have. */
const FINEST_DETAIL_MS = 15 * MINUTE;
/** Bounds the memory of one read. */
const BUCKETS_PER_READ = 400_000;

function stepTimes({ steps: { start, end, stepMs } }: Reading): Float64Array {
  const count = end > start ? Math.floor((end - start) / stepMs) + 1 : 1;
  return Float64Array.from({ length: count }, (_, i) => start + i * stepMs);
}

function byShelf(found: Found[]): Map<Shelf, Found[]> {
  const groups = new Map<Shelf, Found[]>();
  for (const series of found) entryOf(groups, series.shelf, () => []).push(series);
  return groups;
}

const idsOf = (found: Found[]) => found.map(({ id }) => id);

function evaluate(
  { of }: CoarseFunction,
  buckets: Buckets,
  times: Float64Array,
  ends: Float64Array,
  askedMs: number,
  { bucketMs }: Tier,
): Samples {
  const results = allocateSamples(times.length);
  const lasts = buckets.last.times;
  const window = { start: 0, end: 0, from: 0, to: 0, askedMs };
  let count = 0;
  for (let step = 0; step < times.length; step++) {
    window.from = floorTo(times[step]! - askedMs, bucketMs);
    window.to = ends[step]!;
    while (window.start < lasts.length && lasts[window.start]! <= window.from) window.start++;
    while (window.end < lasts.length && lasts[window.end]! <= window.to) window.end++;
    const value = window.end > window.start ? of(buckets, window) : undefined;
    if (value === undefined) continue;
    results.times[count] = times[step]!;
    results.values[count++] = value;
  }
  return sliceSamples(results, 0, count);
}

function describeWidening({ fn }: Reading, tier: Tier): string {
  const [rollups, unit] = tier === DAYS ? ['daily', 'UTC day'] : ['hourly', 'hour'];
  const effect = fn
    ? `each window of ${fn} is widened to whole ${unit}s`
    : `each value is that at the end of its ${unit}`;
  return `this range is answered from ${rollups} rollups, so ${effect}`;
}

/** A selector's function at each step, from rollups; null where raw samples should answer. */
export async function summarize(
  reading: Reading,
  found: Found[],
  budget: Budget,
): Promise<{ series: StoredSeries[]; warnings: string[] } | null> {
  const { fn, windowMs, range } = reading;
  const shelves = byShelf(found);
  let samples = 0;
  let rawFrom = 0;
  for (const [shelf, own] of shelves) {
    const survey = await surveyRange(shelf, idsOf(own), range);
    samples += survey.samples;
    rawFrom = Math.max(rawFrom, survey.expiredUntil ?? 0);
  }
  if (rawFrom === 0 && samples <= MOST_RAW_SAMPLES) return null;

  const coarse = fn === null ? PLAIN_SELECTOR : COARSE_FUNCTIONS.get(fn);
  const times = stepTimes(reading);
  const detailMs = Math.max(windowMs, times.length > 1 ? reading.steps.stepMs : 0);
  if (rawFrom === 0 && (!coarse || detailMs < FINEST_DETAIL_MS)) return null;
  if (!coarse) {
    const since = new Date(rawFrom).toISOString();
    throw new QueryError(
      'execution',
      `${fn} needs raw samples, which are kept from ${since} on; this query reads earlier ones`,
    );
  }

  const askedMsOf = (series: Found) => (fn === null ? (series.lookbackMs ?? windowMs) : windowMs);
  const from = times[0]! - found.reduce((most, series) => Math.max(most, askedMsOf(series)), 0);
  const present = now();
  const fits = ({ bucketMs }: Tier) =>
    times.every((time) => time % bucketMs === 0 && (fn === null || windowMs % bucketMs === 0));
  const tier = fits(DAYS) ? DAYS : finestTier(found.length, from, Math.min(times.at(-1)!, present));
  // The newest bucket is cut at the present, or its rates would count time that has not passed.
  const ends = times.map((time) => Math.min(ceilTo(time, tier.bucketMs), Math.max(time, present)));
  const read = { from: floorTo(from, tier.bucketMs), to: Math.min(ends.at(-1)!, present) };
  const bucketsEach = Math.max(DAY, read.to - read.from) / tier.bucketMs;

  const series: StoredSeries[] = [];
  for (const [shelf, own] of shelves) {
    for (const page of pagesOf(own, Math.ceil(BUCKETS_PER_READ / bucketsEach))) {
      const stored = await readRollups(shelf, idsOf(page), tier, read, coarse.parts);
      budget.hold(stored.size * times.length);
      for (const one of page) {
        const buckets = stored.get(one.id);
        const results = buckets && evaluate(coarse, buckets, times, ends, askedMsOf(one), tier);
        if (results?.times.length) series.push({ labels: one.labels, ...results });
        await budget.pause();
      }
    }
  }
  return { series, warnings: fits(tier) ? [] : [describeWidening(reading, tier)] };
}
