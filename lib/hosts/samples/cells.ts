import { eq } from 'drizzle-orm';
import { db } from '@/lib/platform/database/client';
import { DAY, HOUR, MINUTE, SECOND } from '@/lib/platform/duration';
import type { TimeRange } from '@/lib/platform/range';
import { floorTo } from '@/lib/platform/storage/align';
import { readBuckets } from '@/lib/series/coarse/grid';
import { beatOfReading } from '../list';
import { hostReadings } from '../schema';
import type { HostSeries } from './series';

const USUAL_BEAT_MS = 10 * SECOND;
const MOST_CELLS = 370;
const LONGEST_STEP_MS = 2 * DAY;
const STEPS = [
  ...[5, 20, 30].map((seconds) => seconds * SECOND),
  ...[1, 2, 5, 15].map((minutes) => minutes * MINUTE),
  ...[1, 2, 4, 12, 24].map((hours) => hours * HOUR),
];

/** The mean and the most of each series that has samples in the range, on one axis. */
export async function readCells(hostId: string, series: HostSeries[], range: TimeRange) {
  const [reading] = await db()
    .select({ everyMs: beatOfReading })
    .from(hostReadings)
    .where(eq(hostReadings.hostId, hostId));
  // A shorter cell could fall between two samples, and look like an outage.
  const surelySampledMs = 2 * (reading?.everyMs ?? USUAL_BEAT_MS);
  const finestMs = Math.max(surelySampledMs, (range.to - range.from) / MOST_CELLS);
  const stepMs = STEPS.find((step) => step >= finestMs) ?? LONGEST_STEP_MS;
  const x: number[] = [];
  for (let edge = floorTo(range.from, stepMs); edge < range.to; edge += stepMs) x.push(edge);

  const isLastShort = range.to - x.at(-1)! < surelySampledMs;
  function finish(values: (number | null)[]) {
    const cells = values.map((value) => value && Math.round(value * 100) / 100);
    if (isLastShort) cells[cells.length - 1] ??= cells.at(-2) ?? null;
    return cells;
  }

  const ids = series.map(({ id }) => id);
  const found = await readBuckets('metricsMs', ids, x, range.to);
  const lines = series.flatMap((one) => {
    const cells = found.get(one.id);
    return cells ? [{ ...one, mean: finish(cells.mean), max: finish(cells.max) }] : [];
  });
  return { axis: { range, x, stepMs }, lines };
}
