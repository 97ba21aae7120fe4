import { HOUR, MINUTE } from '@/lib/platform/duration';
import { since, type Point } from './lines';

export const LEAK_HISTORY_MS = 6 * HOUR;
const WARM_UP_MS = 5 * MINUTE;
const MIB = 2 ** 20;
const SLICES = 8;
/** A short climb has to be steep to count. */
const WINDOWS = [
  { ms: 5 * HOUR, bytes: 24 * MIB, share: 0.1 },
  { ms: 2 * HOUR, bytes: 24 * MIB, share: 0.1 },
  { ms: 45 * MINUTE, bytes: 24 * MIB, share: 0.1 },
  { ms: 15 * MINUTE, bytes: 32 * MIB, share: 0.15 },
  { ms: 5 * MINUTE, bytes: 64 * MIB, share: 0.25 },
];
/** Growth whose second half is slower than this share of its first is levelling off. */
const STEADY = 0.75;

export interface Leak {
  bytesPerHour: number;
  overMs: number;
}

const valuesOf = (points: Point[]) => points.map(([, value]) => value);
const highest = (points: Point[]) => points.reduce((most, [, value]) => Math.max(most, value), 0);

/** The lowest point of each slice, which is what a garbage collection leaves. Null if one is empty. */
function floorsOf(points: Point[], from: number, ms: number): number[] | null {
  const floors = new Array<number>(SLICES).fill(Infinity);
  for (const [time, value] of points) {
    const slice = Math.min(SLICES - 1, Math.floor(((time - from) / ms) * SLICES));
    floors[slice] = Math.min(floors[slice]!, value);
  }
  return floors.includes(Infinity) ? null : floors;
}

function leakOver(points: Point[], window: (typeof WINDOWS)[number]): Leak | null {
  const from = points.at(-1)![0] - window.ms;
  if (from < points[0]![0] + WARM_UP_MS) return null;
  const own = since(points, from);
  const floors = floorsOf(own, from, window.ms);
  if (!floors) return null;
  const growth = floors.at(-1)! - floors[0]!;
  if (growth < Math.max(window.bytes, window.share * floors[0]!)) return null;

  // One step up, as when a cache is loaded, is no trend.
  const steps = floors.slice(1).map((floor, i) => floor - floors[i]!);
  const rises = steps.filter((step) => step > growth / (4 * SLICES)).length;
  if (rises < SLICES - 2 || Math.max(...steps) > growth / 2 || Math.min(...steps) < -growth / SLICES)
    return null;

  const [early, late] = [floors[3]! - floors[0]!, floors[7]! - floors[4]!];
  if (late < STEADY * early) return null;

  // One long tooth of a sawtooth also climbs steadily, but only to where it has been before.
  const before = points.slice(0, -own.length);
  if (Math.max(...valuesOf(own.slice(-SLICES))) < highest(before) + growth / 4) return null;
  return { bytesPerHour: (growth * HOUR) / ((window.ms * (SLICES - 1)) / SLICES), overMs: window.ms };
}

/** Steady growth of a process's memory that is still going on. The points are those since it started. */
export function findLeak(points: Point[]): Leak | null {
  if (points.length < SLICES) return null;
  for (const window of WINDOWS) {
    const leak = leakOver(points, window);
    if (leak) return leak;
  }
  return null;
}

const SURGE = { withinMs: 15 * MINUTE, bytes: 128 * MIB, samples: 3 };

/** Memory that has just doubled over all that a settled process used before, and has not come down. */
export function findSurge(points: Point[]): { from: number; to: number } | null {
  const began = (points.at(-1)?.[0] ?? 0) - SURGE.withinMs;
  const before = points.filter(([time]) => time < began);
  if (before.length < SLICES || before[0]![0] > began - SURGE.withinMs) return null;
  const [from, to] = [highest(before), Math.min(...valuesOf(points.slice(-SURGE.samples)))];
  return to >= from + Math.max(from, SURGE.bytes) ? { from, to } : null;
}
