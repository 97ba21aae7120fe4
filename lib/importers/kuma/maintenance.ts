import { Temporal } from 'temporal-polyfill';
import { LONGEST_DAYS, WEEKDAYS } from '@/lib/holds/input';
import { now } from '@/lib/platform/clock';
import { DAY, HOUR, SECOND } from '@/lib/platform/duration';
import { isZone } from '@/lib/platform/zone';
import { NoEquivalent, type DraftMaintenance } from '../draft';
import type { Row } from './row';

type Window = DraftMaintenance['fields'];
type Repeat = Pick<Window, 'repeat' | 'weekdays'> & { dayOfMonth?: number };

/** Repeats without a first day count from here, so that each import gives the same text. */
const LONG_AGO = '2020-01-01';
const LAST_DAY = 31;
const CRON_DAYS = ['sun', ...WEEKDAYS] as const;

const weekly = (days: number[]): Repeat => ({
  repeat: 'weekly',
  weekdays: WEEKDAYS.filter((name) => days.some((day) => CRON_DAYS[day] === name)),
});
const monthly = (dayOfMonth: number): Repeat => ({ repeat: 'monthly', dayOfMonth });

/** A field of numbers and ranges; null for anything else. */
function cronNumbers(field: string): number[] | null {
  const numeric = field.replace(/[a-z]{3}/gi, (name) =>
    String(CRON_DAYS.findIndex((day) => day === name.toLowerCase())),
  );
  if (!/^\d\d?(-\d\d?)?(,\d\d?(-\d\d?)?)*$/.test(numeric)) return null;
  return numeric.split(',').flatMap((part) => {
    const [first = 0, last = first] = part.split('-').map(Number);
    const end = last === 0 && first > 0 ? 7 : last;
    return Array.from({ length: end - first + 1 }, (_, at) => first + at);
  });
}

function cronSchedule(entry: Row) {
  const [minute = '', hour = '', day = '', month, weekday = '', ...rest] = entry
    .text('cron')
    .trim()
    .split(/\s+/);
  const [minutes, hours, days, weekdays] = [minute, hour, day.replace(/L/i, `${LAST_DAY}`), weekday].map(
    cronNumbers,
  );
  let repeats: Repeat[] | undefined;
  if (day === '*')
    repeats = weekday === '*' ? [{ repeat: 'daily' }] : weekdays ? [weekly(weekdays)] : undefined;
  else if (weekday === '*') repeats = days?.map(monthly);
  if (!minutes || !hours || !repeats || month !== '*' || rest.length > 0)
    throw new NoEquivalent('its cron expression is not a set of times on each day, week or month');
  const times = hours.flatMap((hour) => minutes.map((minute) => Temporal.PlainTime.from({ hour, minute })));
  return { times, repeats, lengthMs: entry.number('duration') * SECOND };
}

function repeatsOf(entry: Row, changes: string[]): Repeat[] {
  const strategy = entry.text('strategy');
  if (strategy === 'recurring-weekday') return [weekly(entry.list('weekdays').map(Number))];
  if (strategy === 'recurring-day-of-month') {
    const days = entry.list('days_of_month').map((day) => (day === 'lastDay1' ? LAST_DAY : Number(day)));
    if (entry.list('days_of_month').some((day) => Number(day) > 28))
      changes.push('falls on the last day of a month that lacks its day');
    // Kuma itself ignores the days before the last.
    return [...new Set(days.filter((day) => day >= 1 && day <= LAST_DAY))].map(monthly);
  }
  if (strategy !== 'recurring-interval')
    throw new NoEquivalent(`kogut has no maintenance of the type "${strategy}"`);
  const days = entry.number('interval_day');
  if (days !== 1 && days !== 7) throw new NoEquivalent(`kogut cannot repeat it every ${days} days`);
  return [{ repeat: days === 1 ? 'daily' : 'weekly' }];
}

function recurringSchedule(entry: Row, changes: string[]) {
  const repeats = repeatsOf(entry, changes);
  const time = Temporal.PlainTime.from(entry.text('start_time'));
  const lengthMs = (time.until(entry.text('end_time')).total('milliseconds') + DAY) % DAY;
  return { times: [time], repeats, lengthMs };
}

function firstWall(from: Temporal.PlainDateTime, time: Temporal.PlainTime, dayOfMonth?: number) {
  let wall = from.withPlainTime(time);
  while (Temporal.PlainDateTime.compare(wall, from) < 0 || wall.day !== (dayOfMonth ?? wall.day))
    wall = wall.add({ days: 1 });
  return wall;
}

function windowsOf(entry: Row, timezone: string, changes: string[]): Window[] {
  const instantOf = (wall: Temporal.PlainDateTime) => wall.toZonedDateTime(timezone).epochMilliseconds;
  const from = Temporal.PlainDateTime.from(entry.text('start_date') || LONG_AGO);
  const until = entry.text('end_date')
    ? instantOf(Temporal.PlainDateTime.from(entry.text('end_date')))
    : undefined;
  if (entry.text('strategy') === 'single') return [{ starts: instantOf(from), ends: until ?? 0 }];

  const { times, repeats, lengthMs } =
    entry.text('strategy') === 'cron' ? cronSchedule(entry) : recurringSchedule(entry, changes);
  if (repeats.length === 0) throw new NoEquivalent('it has no days');
  return repeats.flatMap(({ dayOfMonth, ...repeat }) =>
    times.map((time) => {
      const wall = firstWall(from, time, dayOfMonth);
      const ends = instantOf(wall.add({ milliseconds: lengthMs }));
      return { starts: instantOf(wall), ends, ...repeat, timezone, until };
    }),
  );
}

function zoneOf(entry: Row, serverZone: string, changes: string[]): string {
  const zone = entry.text('timezone').replace('SAME_AS_SERVER', '') || serverZone;
  if (zone && !isZone(zone)) throw new NoEquivalent(`its time zone, ${zone}, is unknown`);
  if (!zone) changes.push("is read as UTC, since Kuma's own time zone is not in the database");
  return zone || 'UTC';
}

/** One window for each time of day and day of the month. */
export function translateMaintenance(entry: Row, serverZone: string) {
  if (!entry.flag('active', true)) throw new NoEquivalent('it is paused');
  const reason = entry.text('title');
  if (entry.text('strategy') === 'manual') {
    const starts = now() - (now() % HOUR);
    const changes = [`had no end, and now ends in ${LONGEST_DAYS} days`];
    return [{ fields: { reason, starts, ends: starts + LONGEST_DAYS * DAY }, changes }];
  }
  const changes: string[] = [];
  try {
    const windows = windowsOf(entry, zoneOf(entry, serverZone, changes), changes);
    return windows.map((window) => ({ fields: { ...window, reason }, changes }));
  } catch (error) {
    throw error instanceof RangeError ? new NoEquivalent('its dates or times cannot be read') : error;
  }
}
