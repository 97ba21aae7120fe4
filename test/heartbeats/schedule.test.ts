import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeCron } from '@/components/check-form/cron-words';
import { defaultGraceMs, expectedAfter } from '@/lib/checks/heartbeats/schedule';
import { checkInput } from '@/lib/checks/input';
import { DAY, HOUR, MINUTE } from '@/lib/platform/duration';
import { zoneOffset } from '@/lib/platform/zone';

function timesAfter(cron, timezone, from, count) {
  let at = new Date(from).getTime();
  return Array.from({ length: count }, () => (at = expectedAfter({ cron, timezone }, at, at)));
}

test.each([
  ['0 2 * * *', '2027-03-26T12:00Z', ['03-27T01:00', '03-28T01:00', '03-29T00:00']],
  ['30 2 * * *', '2027-03-27T12:00Z', ['03-28T01:00', '03-29T00:30']],
  ['0 2 * * *', '2027-10-30T12:00Z', ['10-31T00:00', '11-01T01:00']],
  ['30 2 * * *', '2027-10-31T01:10Z', ['11-01T01:30']],
  ['*/30 2 * * *', '2027-03-27T12:00Z', ['03-29T00:00']],
  [
    '*/30 2 * * *',
    '2027-10-30T12:00Z',
    ['10-31T00:00', '10-31T00:30', '10-31T01:00', '10-31T01:30', '11-01T01:00'],
  ],
  ['@hourly', '2027-10-30T23:30Z', ['10-31T00:00', '10-31T01:00', '10-31T02:00']],
  ['0 12 1 * 7', '2027-01-25T00:00Z', ['01-31T11:00', '02-01T11:00', '02-07T11:00']],
  ['0 12 */2 * mon', '2027-01-02T00:00Z', ['01-11T11:00', '01-25T11:00']],
  ['5/20 12 * * *', '2027-01-02T00:00Z', ['01-02T11:05', '01-02T11:25', '01-02T11:45', '01-03T11:05']],
  ['0 12 1 7 *', '2027-01-02T00:00Z', ['07-01T10:00']],
])('%s in Copenhagen after %s', (cron, from, expected) => {
  const times = timesAfter(cron, 'Europe/Copenhagen', from, expected.length);
  expect(times.map((at) => new Date(at).toISOString().slice(5, 16))).toEqual(expected);
});

/** Cron's own loop: it wakes each minute and compares the wall clock with the latest time it has seen. */
function runDaemon({ minutes, hours, isFixed }, zone, from, to) {
  const matches = (wall) => minutes(new Date(wall).getUTCMinutes()) && hours(new Date(wall).getUTCHours());
  const runs = [];
  let latest = from + zoneOffset(from, zone);
  for (let at = from + MINUTE; at <= to; at += MINUTE) {
    const wall = at + zoneOffset(at, zone);
    let isDue = !isFixed && matches(wall);
    for (; latest < wall; latest += MINUTE) isDue ||= isFixed && matches(latest + MINUTE);
    if (isDue) runs.push(at);
  }
  return runs;
}

test('around any change of the clocks, a line is expected when the daemon would run it', () => {
  const field = (most) =>
    fc.oneof(
      fc
        .uniqueArray(fc.constantFrom(0, 1, 2, 3, most), { minLength: 1 })
        .map((list) => [list.join(), (n) => list.includes(n)]),
      fc.constantFrom(1, 2, 15).map((step) => [`*/${step}`, (n) => n % step === 0]),
    );
  const night = fc.constantFrom(
    ['Europe/Copenhagen', '2027-03-27T12:00Z'],
    ['Europe/Copenhagen', '2027-10-30T12:00Z'],
    ['America/Santiago', '2027-04-03T12:00Z'],
    ['America/Santiago', '2027-09-04T12:00Z'],
    ['Australia/Lord_Howe', '2027-04-03T00:00Z'],
    ['Australia/Lord_Howe', '2027-10-02T00:00Z'],
  );
  const property = fc.property(
    field(59),
    field(23),
    night,
    ([minute, minutes], [hour, hours], [zone, start]) => {
      const from = Date.parse(start);
      const isFixed = !minute.startsWith('*') && !hour.startsWith('*');
      const runs = runDaemon({ minutes, hours, isFixed }, zone, from, from + DAY + HOUR);
      expect(timesAfter(`${minute} ${hour} * * *`, zone, from, runs.length)).toEqual(runs);
    },
  );
  fc.assert(property, { seed: 3, numRuns: 120 });
});

test('the default grace is a tenth of the period, from a minute to an hour', () => {
  const schedules = [{ everyMs: 1000 }, { everyMs: HOUR }, { cron: '@hourly' }, { cron: '0 3 * * *' }];
  expect(schedules.map(defaultGraceMs)).toEqual([MINUTE, 6 * MINUTE, 6 * MINUTE, HOUR]);
});

test.each([
  ['0 3 * * *', 'At 03:00, every day'],
  ['*/5 * * * *', 'Every 5 minutes'],
  ['@weekly', 'At 00:00, only on Sunday'],
])('%s reads as words', (cron, words) => expect(describeCron(cron)).toBe(words));

const parse = (fields) => checkInput.safeParse({ kind: 'heartbeat', name: 'a', service: 'a', ...fields });

test('a cron expression may be spaced as in a crontab', () => {
  expect(parse({ cron: ' 0  3\t* * MON ' }).data.cron).toBe('0 3 * * MON');
});

test.each([
  [{}, 'everyMs', 'is required'],
  [{ everyMs: 1000, cron: '@daily' }, 'cron', 'together'],
  [{ cron: '0 0 3 * * *' }, 'cron', 'five fields'],
  [{ cron: '61 * * * *' }, 'cron', '61'],
  [{ cron: '0 0 30 2 *' }, 'cron', 'never comes'],
  [{ cron: '@daily', timezone: 'Mars/Olympus' }, 'timezone', 'time zone'],
])('%j is refused', (fields, field, words) => {
  expect(parse(fields).error.issues).toMatchObject([
    { path: [field], message: expect.stringContaining(words) },
  ]);
});

test('a word that is no nickname is told to have five fields', () => {
  const { error } = checkInput.safeParse({ kind: 'heartbeat', name: 'a', service: 'a', cron: 'constructor' });
  expect(error.issues[0].message).toContain('must have five fields');
});
