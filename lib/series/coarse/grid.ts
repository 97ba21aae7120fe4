import { now } from '@/lib/platform/clock';
import { DAY, HOUR } from '@/lib/platform/duration';
import { ceilTo, floorTo } from '@/lib/platform/storage/align';
import { forEachPaced } from '@/lib/platform/storage/pace';
import { readSeries } from '../read';
import { searchTime, type Samples } from '../samples';
import type { Shelf } from '../schema';
import { countOf, leastOf, mostOf, sumOf, type Buckets } from './buckets';
import { readRollups, surveyRange } from './read';
import { DAYS, finestTier } from './tiers';

/** A null is a cell without a number. */
type Cells = Record<'mean' | 'min' | 'max', (number | null)[]>;

const MOST_RAW_SAMPLES = 300_000;

function fillCells(
  edges: number[],
  { sum, min, max }: Record<'sum' | 'min' | 'max', Float64Array>,
  times: Float64Array,
  count: (start: number, end: number) => number,
): Cells {
  const cells: Cells = { mean: [], min: [], max: [] };
  for (let i = 0; i < edges.length - 1; i++) {
    const start = searchTime(times, edges[i]! + 1);
    const end = searchTime(times, edges[i + 1]! + 1);
    const numbers = count(start, end);
    cells.mean.push(numbers ? sumOf(sum, start, end, true) / numbers : null);
    cells.min.push(numbers ? leastOf(min, start, end) : null);
    cells.max.push(numbers ? mostOf(max, start, end) : null);
  }
  return cells;
}

function cellsOfSamples(edges: number[], { times, values }: Samples): Cells {
  return fillCells(edges, { sum: values, min: values, max: values }, times, (start, end) =>
    values.subarray(start, end).reduce((count, value) => count + Number(!Number.isNaN(value)), 0),
  );
}

function cellsOfBuckets(edges: number[], buckets: Buckets<'sum' | 'min' | 'max'>): Cells {
  const columns = { sum: buckets.sum.values, min: buckets.min.values, max: buckets.max.values };
  return fillCells(edges, columns, buckets.last.times, (start, end) => countOf(buckets, start, end));
}

/**
 * Mean, least and most of each cell of a chart: after `x[i]`, up to and with the next `x` or `to`. Edges on
 * whole hours (whole UTC days beyond the hourly rollups) are exact; otherwise a rolled-up bucket counts in the
 * cell of its last sample. Series without samples are left out.
 */
export async function readBuckets(
  shelf: Shelf,
  ids: number[],
  x: number[],
  to: number,
): Promise<Map<number, Cells>> {
  const found = new Map<number, Cells>();
  const from = x[0];
  if (from === undefined || ids.length === 0) return found;
  const edges = [...x, to];
  const { samples, expiredUntil } = await surveyRange(shelf, ids, { from: from + 1, to: to + 1 });
  const hasShortCells = (x[2] ?? to) - (x[1] ?? from) < HOUR;
  if (expiredUntil === null && (hasShortCells || samples <= MOST_RAW_SAMPLES)) {
    const raw = await readSeries(shelf, ids, { from: from + 1, to: to + 1 });
    await forEachPaced(raw, ([id, own]) => found.set(id, cellsOfSamples(edges, own)));
    return found;
  }
  const fitsDays = x.every((edge) => edge % DAY === 0) && (to % DAY === 0 || to >= now() - HOUR);
  const tier = fitsDays ? DAYS : finestTier(ids.length, from, to);
  const range = { from: floorTo(from, tier.bucketMs), to: ceilTo(to, tier.bucketMs) };
  const rolled = await readRollups(shelf, ids, tier, range, ['sum', 'min', 'max']);
  await forEachPaced(rolled, ([id, own]) => found.set(id, cellsOfBuckets(edges, own)));
  return found;
}
