import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { DAY, MINUTE } from '@/lib/platform/duration';
import type { TimeRange } from '@/lib/platform/range';
import { ceilTo } from '@/lib/platform/storage/align';
import { inSnapshot } from '@/lib/platform/storage/transactions';
import { completeFrom } from '@/lib/series/expire';
import type { RunStats } from '../contracts';
import { Buckets, gridOf } from './grid';
import { readRollups } from './read-rollups';
import type { CheckRef } from './run';
import { rawRuns, SHELF } from './run-series';
import { checkSubject, groupSubjects, type Subject } from './subjects';
import { finestTierAt } from './tiers';

/** Up to this length, one check's chart is drawn from raw runs if rollups are too coarse for it. */
const LONGEST_RAW_MS = 2 * DAY;

function toStats(buckets: Buckets, times: 'ownTimes' | 'responses'): RunStats {
  const { tallies, first, grid } = buckets;
  const total = buckets.total();
  return {
    x: tallies.map((_, i) => first + i * grid.stepMs),
    stepMs: grid.stepMs,
    up: tallies.map((tally) => tally.up),
    degraded: tallies.map((tally) => tally.degraded),
    down: tallies.map((tally) => tally.down),
    p50: tallies.map((tally) => tally[times].percentileMs(50)),
    p95: tallies.map((tally) => tally[times].percentileMs(95)),
    total: {
      runs: total.runs,
      uptime: total.uptime,
      averageMs: total[times].averageMs,
      p95: total[times].percentileMs(95),
    },
  };
}

const gridFor = (range: TimeRange, wish: number, at: number) =>
  gridOf(range, wish, finestTierAt(range.from, at).stepMs);

/** The `x` of the stats for this range and wish, for whatever shares their time axis. */
export function bucketStarts(range: TimeRange, wish: number): number[] {
  return toStats(new Buckets(gridFor(range, wish, now())), 'responses').x;
}

/** Gives the buckets of a subject by its id; those of an unknown one are empty. */
async function readBuckets(
  range: TimeRange,
  wish: number,
  findSubjects: (snapshot: Database) => Subject[] | Promise<Subject[]>,
): Promise<(id: string) => Buckets> {
  const at = now();
  const grid = gridFor(range, wish, at);
  const found = await inSnapshot(async (snapshot) =>
    readRollups(snapshot, await findSubjects(snapshot), grid, at),
  );
  return (id) => found.get(id) ?? new Buckets(grid);
}

export async function checkStats(
  checks: CheckRef[],
  range: TimeRange,
  buckets: number,
): Promise<Map<string, RunStats>> {
  const distinct = [...new Map(checks.map((check) => [check.id, check])).values()];
  const bucketsOf = await readBuckets(range, buckets, () => distinct.map(checkSubject));
  return new Map(distinct.map(({ id }) => [id, toStats(bucketsOf(id), 'ownTimes')]));
}

/** A service's figures are those of the checks that it has now, wherever they were before. */
export async function serviceStats(
  ids: string[],
  range: TimeRange,
  buckets: number,
): Promise<Map<string, RunStats>> {
  const bucketsOf = await readBuckets(range, buckets, (snapshot) =>
    groupSubjects(snapshot, 'service_id', ids),
  );
  return new Map(ids.map((id) => [id, toStats(bucketsOf(id), 'responses')]));
}

/** The checks of all these projects together. */
export async function projectStats(ids: string[], range: TimeRange, buckets: number): Promise<RunStats> {
  const bucketsOf = await readBuckets(range, buckets, async (snapshot) =>
    (await groupSubjects(snapshot, 'project_id', ids)).map((project) => ({ ...project, id: 'all' })),
  );
  return toStats(bucketsOf('all'), 'responses');
}

async function finestBuckets(check: CheckRef, range: TimeRange, wish: number): Promise<Buckets> {
  const grid = gridOf(range, wish, MINUTE);
  const needsRaw = grid.stepMs % finestTierAt(range.from, now()).stepMs !== 0;
  if (needsRaw && range.to - range.from <= LONGEST_RAW_MS && range.from >= (await completeFrom(SHELF))) {
    const buckets = new Buckets(grid);
    for (const run of await rawRuns(check, grid)) buckets.at(run.ts).count(run);
    return buckets;
  }
  return (await readBuckets(range, wish, () => [checkSubject(check)]))(check.id);
}

/** The chart of one check. `value` is the mean number that its runs printed, and empty if none did. */
export async function checkSeries(
  check: CheckRef,
  range: TimeRange,
  buckets: number,
): Promise<RunStats & { value: (number | null)[] }> {
  const found = await finestBuckets(check, range, buckets);
  const value = found.tallies.map((tally) => tally.averageValue);
  return { ...toStats(found, 'ownTimes'), value: value.some((mean) => mean !== null) ? value : [] };
}

export async function checkUptime(
  check: CheckRef,
): Promise<Record<'day' | 'month' | 'year' | 'dayAverageMs', number | null>> {
  const at = now();
  // The day is exact: raw runs fill in before its first whole rollup.
  const edge = { from: at - DAY, to: ceilTo(at - DAY, finestTierAt(at - DAY, at).stepMs) };
  const [edgeRuns, [day, month, year]] = await Promise.all([
    rawRuns(check, edge),
    inSnapshot((snapshot) => {
      async function since(from: number) {
        const found = await readRollups(
          snapshot,
          [checkSubject(check)],
          { from, to: at + 1, stepMs: 28 * DAY },
          at,
        );
        return found.get(check.id)!.total();
      }
      return Promise.all([since(edge.to), since(at - 30 * DAY), since(at - 365 * DAY)]);
    }),
  ]);
  for (const run of edgeRuns) day.count(run);
  return { day: day.uptime, month: month.uptime, year: year.uptime, dayAverageMs: day.ownTimes.averageMs };
}
