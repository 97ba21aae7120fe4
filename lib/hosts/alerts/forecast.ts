import { DAY, HOUR } from '@/lib/platform/duration';
import type { Disk } from '../frames/fields';

type Point = [at: number, used: number];
/** By mount: about one point an hour, oldest first. */
export type Trends = Record<string, Point[]>;

/** Bytes a millisecond, over the last hours and over the last days. Zero unless the growth is steady. */
export interface Growth {
  fast: number;
  slow: number;
}

export const POINT_EVERY_MS = HOUR;
const FAST_STEPS = 4;
/** A copy that spans the edge of two days lifts two steps, so there are three. */
const SLOW_DAYS = 4;
const LONGEST_GAP_MS = 6 * HOUR;

export function extendTrends(trends: Trends, disks: Disk[], at: number): Trends {
  const isUnbroken = ([, points]: [string, Point[]]) => at - (points.at(-1)?.[0] ?? 0) <= LONGEST_GAP_MS;
  const kept = new Map(Object.entries(trends).filter(isUnbroken));
  for (const { mount, used } of disks) {
    const recent = (kept.get(mount) ?? []).filter(([time]) => time > at - SLOW_DAYS * DAY - LONGEST_GAP_MS);
    kept.set(mount, [...recent, [at, used]]);
  }
  return Object.fromEntries(kept);
}

/** The least of the steps, so that a one-off copy, which lifts only some of them, counts for nothing. */
function steadyRate(points: Point[]): number {
  const steps = points.slice(1).map(([at, used], index) => {
    const [before, usedBefore] = points[index]!;
    return (used - usedBefore) / (at - before);
  });
  return Math.max(0, Math.min(...steps));
}

function fastRate(points: Point[]): number {
  if (points.length <= FAST_STEPS) return 0;
  const rate = steadyRate(points.slice(-FAST_STEPS - 1));
  // Logs that are rotated, and a nightly backup, climb to where they have been before.
  const peak = Math.max(...points.slice(0, -FAST_STEPS).map(([, used]) => used));
  return points.at(-1)![1] - peak > 2 * HOUR * rate ? rate : 0;
}

/** Compares each day's lowest point, which whatever comes and goes within a day leaves alone. */
function slowRate(points: Point[]): number {
  const end = points.at(-1)?.[0] ?? 0;
  if (end - (points[0]?.[0] ?? end) < SLOW_DAYS * DAY) return 0;
  const lows = Array.from({ length: SLOW_DAYS }, (_, day): Point => {
    const from = end - (SLOW_DAYS - day) * DAY;
    const ofDay = points.filter(([at]) => at > from && at <= from + DAY);
    return [from, Math.min(...ofDay.map(([, used]) => used))];
  });
  return steadyRate(lows);
}

export function growthOf(points: Point[]): Growth {
  return { fast: fastRate(points), slow: slowRate(points) };
}

/** How soon a disk is full, and that as a share of how far ahead such growth is trusted. */
export function forecast({ fast, slow }: Growth, available: number): { inMs: number; reach: number } {
  const at = (rate: number, horizonMs: number) => {
    const inMs = rate > 0 ? available / rate : Infinity;
    return { inMs, reach: inMs / horizonMs };
  };
  const [byHours, byDays] = [at(fast, 12 * HOUR), at(slow, 3 * DAY)];
  return byHours.reach <= Math.max(1, byDays.reach) ? byHours : byDays;
}
