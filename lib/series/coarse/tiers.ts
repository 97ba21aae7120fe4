import { now } from '@/lib/platform/clock';
import { DAY, HOUR } from '@/lib/platform/duration';
import { floorTo } from '@/lib/platform/storage/align';
import { seriesByDay, seriesByHour } from './schema';

export const HOURS = { table: seriesByHour, bucketMs: HOUR, rowMs: DAY, keptMs: 100 * DAY };
export const DAYS = { table: seriesByDay, bucketMs: DAY, rowMs: 32 * DAY, keptMs: 800 * DAY };
export type Tier = typeof HOURS;

/** More hourly buckets than this take longer to read than a chart should. */
const MOST_HOURS = 1_000_000;

export const keptFrom = (tier: Tier) => floorTo(now() - tier.keptMs, DAY);

/** Like a PromQL window, a bucket or a row holds the sample at its end and not the one at its start. */
export const startOf = (time: number, spanMs: number) => floorTo(time - 1, spanMs);

export function finestTier(seriesCount: number, from: number, to: number): Tier {
  return from >= keptFrom(HOURS) && (seriesCount * (to - from)) / HOUR <= MOST_HOURS ? HOURS : DAYS;
}
