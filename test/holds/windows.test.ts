import fc from 'fast-check';
import { expect, test } from 'vitest';
import { WEEKDAYS } from '@/lib/holds/input';
import { windowAt, windowsBetween } from '@/lib/holds/windows';
import { DAY, HOUR, MINUTE } from '@/lib/platform/duration';

const at = Date.parse;
const short = (time) => new Date(time).toISOString().slice(5, 16);
const repeating = (starts, ends, more) => ({
  starts: at(starts),
  ends: at(ends),
  repeat: 'daily',
  timezone: 'Europe/Copenhagen',
  ...more,
});
const listed = (schedule, from, to) =>
  windowsBetween(schedule, at(from), at(to)).map(({ starts, ends }) => `${short(starts)} ${short(ends)}`);

test('a daily window over midnight keeps its wall time through both clock changes', () => {
  const nightly = repeating('2027-01-01T23:00+01:00', '2027-01-02T04:00+01:00');
  expect(listed(nightly, '2027-03-26T12:00Z', '2027-03-29T12:00Z')).toEqual([
    '03-26T22:00 03-27T03:00',
    '03-27T22:00 03-28T02:00',
    '03-28T21:00 03-29T02:00',
  ]);
  expect(listed(nightly, '2027-10-30T12:00Z', '2027-11-01T12:00Z')).toEqual([
    '10-30T21:00 10-31T03:00',
    '10-31T22:00 11-01T03:00',
  ]);
});

test('a window in the skipped hour opens at the jump, and one in the doubled hour opens once', () => {
  const backup = repeating('2027-01-01T02:00+01:00', '2027-01-01T02:30+01:00');
  expect(listed(backup, '2027-03-27T12:00Z', '2027-03-28T12:00Z')).toEqual(['03-28T01:00 03-28T01:30']);
  expect(listed(backup, '2027-10-30T12:00Z', '2027-10-31T12:00Z')).toEqual(['10-31T00:00 10-31T00:30']);
});

test('the 31st falls on the last day of a shorter month, and then returns', () => {
  const monthly = repeating('2028-01-31T10:00Z', '2028-01-31T11:00Z', { repeat: 'monthly', timezone: 'UTC' });
  const days = listed(monthly, '2028-01-01', '2028-05-01').map((window) => window.slice(0, 5));
  expect(days).toEqual(['01-31', '02-29', '03-31', '04-30']);
  expect(short(windowAt(monthly, at('2091-02-03')).starts)).toBe('02-28T10:00');
});

test('weekdays are those of the zone, and the last window runs to its end', () => {
  const weekend = repeating('2027-01-01T00:30+01:00', '2027-01-01T01:30+01:00', {
    repeat: 'weekly',
    weekdays: ['sat', 'sun'],
    until: at('2027-01-09T00:30+01:00'),
  });
  expect(listed(weekend, '2026-12-01', '2027-03-01')).toEqual([
    '01-01T23:30 01-02T00:30',
    '01-02T23:30 01-03T00:30',
    '01-08T23:30 01-09T00:30',
  ]);
});

const CHANGES = [
  ['Europe/Copenhagen', '2027-03-28T01:00Z'],
  ['Europe/Copenhagen', '2027-10-31T01:00Z'],
  ['America/New_York', '2027-03-14T07:00Z'],
  ['America/Santiago', '2027-04-04T03:00Z'],
  ['America/Santiago', '2027-09-05T04:00Z'],
  ['Australia/Lord_Howe', '2027-10-02T15:30Z'],
  ['Asia/Kathmandu', '2027-02-28T00:00Z'],
];

/** Each minute of the days around a change, with what a clock in the zone shows, as if that were UTC. */
const walks = CHANGES.map(([timeZone, change]) => {
  const format = new Intl.DateTimeFormat('sv', { timeZone, dateStyle: 'short', timeStyle: 'short' });
  const wallOf = (time) => at(`${format.format(time).replace(' ', 'T')}Z`);
  const times = Array.from({ length: (6 * DAY) / MINUTE }, (_, n) => at(change) - 3 * DAY + n * MINUTE);
  return { timeZone, change: at(change), wallOf, minutes: times.map((time) => [time, wallOf(time)]) };
});

function isDue({ repeat, weekdays }, first, wall) {
  if (wall < first || (wall - first) % DAY !== 0) return false;
  const [day, firstDay] = [new Date(wall), new Date(first)];
  if (repeat === 'daily') return true;
  if (repeat === 'weekly')
    return weekdays?.includes(WEEKDAYS.at(day.getUTCDay() - 1)) ?? day.getUTCDay() === firstDay.getUTCDay();
  const isLast = new Date(wall + DAY).getUTCDate() === 1;
  return day.getUTCDate() === firstDay.getUTCDate() || (isLast && firstDay.getUTCDate() > day.getUTCDate());
}

/** Watches the clock: a window opens when its start is first reached, and closes when its end is. */
function walk(schedule, { wallOf, minutes }) {
  const first = wallOf(schedule.starts);
  const length = wallOf(schedule.ends) - first;
  let [reached, closesAtWall, closesAt] = [minutes[0][1], -Infinity, -Infinity];
  return minutes.flatMap(([time, wall]) => {
    while (reached < wall) {
      reached += MINUTE;
      if (!isDue(schedule, first, reached) || time > (schedule.until ?? Infinity)) continue;
      closesAtWall = reached + length;
      if (closesAtWall <= wall) closesAt = time + length;
    }
    return reached < closesAtWall || time < closesAt ? [time] : [];
  });
}

test('the open minutes are those that a walk along the clock finds', () => {
  const cases = fc.record({
    zone: fc.nat(walks.length - 1),
    repeat: fc.constantFrom('daily', 'daily', 'weekly', 'monthly'),
    weekdays: fc.option(fc.subarray([...WEEKDAYS], { minLength: 1 })),
    daysBefore: fc.oneof(fc.integer({ min: 26, max: 32 }), fc.integer({ min: 5, max: 130 })),
    minute: fc.oneof(fc.integer({ min: -90, max: 90 }), fc.integer({ min: -720, max: 720 })),
    minutes: fc.oneof(fc.integer({ min: 1, max: 90 }), fc.integer({ min: 1, max: 1440 })),
    untilHour: fc.option(fc.integer({ min: -30, max: 30 }), { freq: 2 }),
  });
  fc.assert(
    fc.property(cases, ({ zone, repeat, weekdays, daysBefore, minute, minutes, untilHour }) => {
      const { timeZone, change } = walks[zone];
      const starts = change - daysBefore * DAY + minute * MINUTE;
      const until = untilHour === null ? null : change + untilHour * HOUR;
      const schedule = {
        starts,
        ends: starts + minutes * MINUTE,
        repeat,
        weekdays,
        timezone: timeZone,
        until,
      };
      const [from, to] = [change - 1.5 * DAY, change + 2.5 * DAY];
      const windows = windowsBetween(schedule, from, to);
      const isCompared = (time) => time >= from && time < to;
      const open = walks[zone].minutes
        .map(([time]) => time)
        .filter((time) => windows.some((window) => window.starts <= time && time < window.ends));
      expect(open.filter(isCompared).join()).toBe(walk(schedule, walks[zone]).filter(isCompared).join());
    }),
    { seed: 3, numRuns: 600 },
  );
});
