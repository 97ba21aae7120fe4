import { DAY, HOUR, MINUTE } from '@/lib/platform/duration';
import type { TimeRange } from '@/lib/platform/range';
import { floorTo } from '@/lib/platform/storage/align';
import { zoneOffset } from '@/lib/platform/zone';

const wallClock = (at: number, zone: string) => at + zoneOffset(at, zone);

/** When the zone's clocks first reach a midnight, which a change of clocks may skip or repeat. */
function whenReached(midnight: number, zone: string): number {
  const candidates = [midnight - DAY, midnight + DAY].map((near) => midnight - zoneOffset(near, zone));
  const earlier = Math.min(...candidates);
  return wallClock(earlier, zone) >= midnight ? earlier : Math.max(...candidates);
}

export function dayAround(at: number, zone: string): TimeRange {
  const midnight = floorTo(wallClock(at, zone), DAY);
  return { from: whenReached(midnight, zone), to: whenReached(midnight + DAY, zone) };
}

function stepFor(spanMs: number): number {
  if (spanMs <= 3 * HOUR) return MINUTE;
  return spanMs <= 8 * DAY ? HOUR : DAY;
}

/** The starts of the minutes, hours or days that a range touches. */
export function gridOf(range: TimeRange, zone: string): { x: number[]; stepMs: number } {
  const stepMs = stepFor(range.to - range.from);
  const x: number[] = [];
  if (stepMs === DAY) {
    let midnight = floorTo(wallClock(range.from, zone), DAY);
    for (let at = whenReached(midnight, zone); at < range.to; at = whenReached((midnight += DAY), zone))
      x.push(at);
  } else {
    const startOf = (at: number) => floorTo(wallClock(at, zone), stepMs) - zoneOffset(at, zone);
    for (let at = startOf(range.from); at < range.to; at = startOf(at + stepMs)) x.push(at);
  }
  return { x, stepMs };
}
