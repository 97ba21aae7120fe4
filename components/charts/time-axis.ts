import { wallTime } from '@/components/ui/format-time';
import { DAY, HOUR, MINUTE, SECOND } from '@/lib/platform/duration';
import type { TimeRange } from '@/lib/platform/range';
import { zoneOffset } from '@/lib/platform/zone';

const MOST_TICKS = 8;
const SHORTEST_ZOOM_MS = MINUTE;
const TICK_STEPS = [
  ...[10, 30].map((count) => count * SECOND),
  ...[1, 2, 5, 10, 15, 30].map((count) => count * MINUTE),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
  ...[1, 2, 7, 14, 28, 56].map((count) => count * DAY),
];

/** Where a moment lies across the range, from 0 to 100. */
export function percentAlong({ from, to }: TimeRange, at: number): number {
  return Math.min(100, Math.max(0, ((at - from) / (to - from)) * 100));
}

/** Round moments on the reader's clock, on either side of a clock change. Midnight is named by its date. */
export function ticksOf({ from, to }: TimeRange, zone: string): { at: number; label: string }[] {
  const step = TICK_STEPS.find((candidate) => (to - from) / candidate <= MOST_TICKS) ?? to - from;
  const offset = zoneOffset(from, zone);
  const ticks = [];
  for (let even = Math.ceil((from + offset) / step) * step - offset; even <= to; even += step) {
    const at = step > HOUR ? even + offset - zoneOffset(even, zone) : even;
    const { day, minute, second } = wallTime(at, zone);
    const label = step >= DAY || second === '00:00:00' ? day : step < MINUTE ? second : minute;
    if (at >= from && at <= to) ticks.push({ at, label });
  }
  return ticks;
}

/** The range between two moments in either order, widened to the shortest that is worth a chart. */
export function zoomBetween(one: number, other: number): TimeRange {
  const to = Math.round(Math.max(one, other));
  return { from: Math.min(Math.round(Math.min(one, other)), to - SHORTEST_ZOOM_MS), to };
}

/** Overlapping spans as one, so that a hundred incidents at once do not paint the chart solid. */
export function joinSpans(spans: TimeRange[]): TimeRange[] {
  const joined: TimeRange[] = [];
  for (const span of spans.toSorted((a, b) => a.from - b.from)) {
    const last = joined.at(-1);
    if (last && span.from <= last.to) last.to = Math.max(last.to, span.to);
    else joined.push({ ...span });
  }
  return joined;
}
