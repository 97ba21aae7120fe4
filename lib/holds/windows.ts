import { Temporal } from 'temporal-polyfill';
import { DAY } from '@/lib/platform/duration';
import { WEEKDAYS, type HoldInput } from './input';

/** From `starts` up to, but without, `ends`. */
export interface Window {
  starts: number;
  ends: number;
}

export type Schedule = Pick<HoldInput, 'starts' | 'ends' | 'repeat' | 'weekdays' | 'timezone' | 'until'> & {
  endedAt?: number | null;
  archivedAt?: number | null;
};

export const wallTime = (time: number, zone: string) =>
  Temporal.Instant.fromEpochMilliseconds(time).toZonedDateTimeISO(zone).toPlainDateTime();

/** When the clock first shows a wall time, or jumps past it. */
function whenReached(wall: Temporal.PlainDateTime, zone: string): number {
  const earlier = wall.toZonedDateTime(zone, { disambiguation: 'earlier' });
  const isSkipped = !earlier.toPlainDateTime().equals(wall);
  return (isSkipped ? earlier.getTimeZoneTransition('next')! : earlier).epochMilliseconds;
}

/** Begins a little before the first window that reaches past `from`. */
function* repeats(schedule: Schedule, zone: string, from: number): Generator<Window> {
  const { starts, ends, repeat, weekdays } = schedule;
  const first = wallTime(starts, zone);
  const wallMs = first.until(wallTime(ends, zone)).total('milliseconds');
  const length = { milliseconds: wallMs > 0 ? wallMs : ends - starts };
  const days = weekdays?.map((day) => WEEKDAYS.indexOf(day) + 1) ?? [first.dayOfWeek];
  const [unit, longestMs] = repeat === 'monthly' ? ['months', 31 * DAY] : ['days', DAY];

  for (let step = Math.max(0, Math.floor((from - ends) / longestMs) - 1); ; step++) {
    // Counted from the first, so that the 31st returns after a shorter month.
    const wall = first.add({ [unit]: step });
    if (repeat === 'weekly' && !days.includes(wall.dayOfWeek)) continue;
    if (step === 0) {
      yield { starts, ends };
      continue;
    }
    const opens = whenReached(wall, zone);
    const closes = whenReached(wall.add(length), zone);
    yield { starts: opens, ends: closes > opens ? closes : opens + length.milliseconds };
  }
}

/** The windows that end after `from`, in order. There may be no last one. */
export function* windowsAfter(schedule: Schedule, from: number): Generator<Window, undefined> {
  const { repeat, timezone, until, endedAt } = schedule;
  const archivedAt = schedule.archivedAt ?? Infinity;
  for (const window of repeat && timezone ? repeats(schedule, timezone, from) : [schedule]) {
    const { starts } = window;
    if (starts > (until ?? Infinity) || starts >= archivedAt) return;
    const ends = Math.min(window.ends, archivedAt, endedAt && endedAt >= starts ? endedAt : Infinity);
    if (ends > from && ends > starts) yield { starts, ends };
  }
}

/** The window that is open at a time, or else the next. */
export const windowAt = (schedule: Schedule, at: number): Window | null =>
  windowsAfter(schedule, at).next().value ?? null;

/** The windows that touch the time from `from` to `to`, both included. */
export function windowsBetween(schedule: Schedule, from: number, to: number): Window[] {
  const found: Window[] = [];
  for (const window of windowsAfter(schedule, from)) {
    if (window.starts > to) break;
    found.push(window);
  }
  return found;
}
