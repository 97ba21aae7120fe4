import type { PgTable } from 'drizzle-orm/pg-core';
import { z } from 'zod';
import { DAY, HOUR, MINUTE } from '@/lib/platform/duration';
import type { TimeRange } from '@/lib/platform/range';
import { defineSetting } from '@/lib/platform/settings';
import { ceilTo, floorTo } from '@/lib/platform/storage/align';
import { runsByDay, runsByFourHours, runsByHalfHour, runsByMinute, runsByWeek } from './schema';

export interface Tier {
  level: number;
  table: PgTable;
  stepMs: number;
  keptMs: number;
}

/** Finest first. Each step divides the next. */
export const TIERS: Tier[] = [
  { table: runsByMinute, stepMs: MINUTE, keptMs: 3 * HOUR },
  { table: runsByHalfHour, stepMs: 30 * MINUTE, keptMs: 32 * DAY },
  { table: runsByFourHours, stepMs: 4 * HOUR, keptMs: 100 * DAY },
  { table: runsByDay, stepMs: DAY, keptMs: 400 * DAY },
  { table: runsByWeek, stepMs: 7 * DAY, keptMs: 800 * DAY },
].map((tier, level) => ({ ...tier, level }));

/** Held by whatever writes rollups. */
export const ROLLUP_LOCK = 'run rollups';

/** For each tier above the finest, the time up to which it is filled. Later runs are in finer tiers only. */
export const progressSetting = defineSetting('run-rollups', z.array(z.number()).default([]));
export type Progress = number[];

export function filledUntil(progress: Progress, level: number): number {
  return level === 0 ? Infinity : (progress[level - 1] ?? 0);
}

/** A tier gives up whole buckets of the next one, so that it can stand in for any that it still touches. */
function readableFrom(tier: Tier, at: number): number {
  return floorTo(at - tier.keptMs, (TIERS[tier.level + 1] ?? tier).stepMs);
}

/** Allows for a reader whose clock is behind the worker's. */
const CLOCK_SLACK_MS = 10 * MINUTE;

/** Rows before this are not needed: they are old, and the next tier has them. */
export function neededFrom(tier: Tier, progress: Progress, at: number): number {
  const passedOn = tier === TIERS.at(-1) ? Infinity : filledUntil(progress, tier.level + 1);
  return Math.min(readableFrom(tier, at - CLOCK_SLACK_MS), passedOn);
}

export function finestTierAt(time: number, at: number): Tier {
  return TIERS.find((tier) => time >= readableFrom(tier, at)) ?? TIERS.at(-1)!;
}

/** Widens each end of a range to the finest step that is still kept there. */
export function widenToTiers({ from, to }: TimeRange, at: number): TimeRange {
  return {
    from: floorTo(from, finestTierAt(from, at).stepMs),
    to: ceilTo(to, finestTierAt(to - 1, at).stepMs),
  };
}

/** Covers a widened range once, with the coarsest rows that fit inside steps of `stepMs`. */
export function coverRange(
  range: TimeRange,
  stepMs: number,
  progress: Progress,
): (TimeRange & { tier: Tier })[] {
  function cover(level: number, from: number, to: number): (TimeRange & { tier: Tier })[] {
    const tier = TIERS[level];
    if (!tier || from >= to) return [];
    const first = ceilTo(from, tier.stepMs);
    const end = Math.min(floorTo(to, tier.stepMs), filledUntil(progress, level));
    if (first >= end || stepMs % tier.stepMs !== 0) return cover(level - 1, from, to);
    return [...cover(level - 1, from, first), { tier, from: first, to: end }, ...cover(level - 1, end, to)];
  }
  return cover(TIERS.length - 1, range.from, range.to);
}
