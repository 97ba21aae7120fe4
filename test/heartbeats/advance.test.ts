import fc from 'fast-check';
import { expect, test } from 'vitest';
import { advance } from '@/lib/checks/heartbeats/advance';
import { planOf, replan } from '@/lib/checks/heartbeats/pulse';
import { blankState } from '@/lib/checks/state';
import { DAY, HOUR, MINUTE, SECOND } from '@/lib/platform/duration';

const T = Date.parse('2027-03-26T01:00Z');

function fresh(fields) {
  const state = blankState('pending', T - SECOND);
  return {
    state,
    pulse: replan(null, planOf({ kind: 'heartbeat', ...fields }), { ...state, revision: 1 }, T),
  };
}

const at = (ms, signal = 'success', more = {}) => ({ ts: T + ms, signal, ...more });
const play = (fields, pings, until, off = []) =>
  advance(
    fresh(fields),
    pings,
    T + until,
    off.map(([from, to]) => ({ from: T + from, to: T + to })),
  );
const story = ({ changes }) => changes.map(({ ts, status }) => [status, ts - T]);
const HOURLY = { everyMs: HOUR, graceMs: 10 * MINUTE };

test('pings each minute with jitter are never late under the default grace', () => {
  const jitters = fc.array(fc.integer({ min: -25_000, max: 25_000 }), { minLength: 1, maxLength: 100 });
  for (const schedule of [{ everyMs: MINUTE }, { cron: '* * * * *' }]) {
    const property = fc.property(jitters, (offsets) => {
      const pings = offsets.map((offset, nth) => at((nth + 1) * MINUTE + offset));
      expect(play(schedule, pings, (pings.length + 1) * MINUTE).changes).toMatchObject([{ status: 'up' }]);
    });
    fc.assert(property, { seed: 1 });
  }
});

test('a nightly job is on time on the night that skips its hour, and is missed on the next', () => {
  const nightly = { cron: '0 2 * * *', timezone: 'Europe/Copenhagen', graceMs: 5 * MINUTE };
  const pings = [at(0), at(DAY - 2 * SECOND), at(2 * DAY + MINUTE)];
  expect(story(play(nightly, pings, 3 * DAY))).toEqual([
    ['up', 0],
    ['down', 3 * DAY - 55 * MINUTE],
  ]);
});

test('each missed period is a failed run, and the outage is one change', () => {
  const played = play(HOURLY, [at(0)], 4 * HOUR);
  expect(played.runs.map(({ status }) => status)).toEqual(['up', 'down', 'down', 'down']);
  expect(story(played)).toEqual([
    ['up', 0],
    ['down', 70 * MINUTE],
  ]);
});

test('a heartbeat without pings waits a day, and then for its next time', () => {
  expect(play(HOURLY, [], DAY + HOUR).state.status).toBe('pending');
  expect(play(HOURLY, [], DAY + 71 * MINUTE).state).toMatchObject({
    status: 'down',
    lastDetail: 'no ping has ever arrived',
  });
});

test("a failure's message outlasts the silence after it", () => {
  const pings = [at(0, 'fail', { exitCode: 3, output: 'disk\nfull' })];
  expect(play(HOURLY, pings, DAY).state).toMatchObject({
    status: 'down',
    lastDetail: 'exit code 3: disk full',
  });
});

test('failures obey retries', () => {
  const pings = ['success', 'fail', 'success', 'fail', 'fail'].map((signal, nth) => at(nth * 10, signal));
  expect(story(play({ ...HOURLY, retries: 1 }, pings, 50))).toEqual([
    ['up', 0],
    ['down', 40],
  ]);
});

test('a job that never ends is down after its grace, and a late end still has its duration', () => {
  const pings = [at(0), at(MINUTE, 'start'), at(21 * MINUTE)];
  const played = play(HOURLY, pings, HOUR);
  expect(story(played)).toEqual([
    ['up', 0],
    ['down', 11 * MINUTE],
    ['up', 21 * MINUTE],
  ]);
  expect(played.runs).toMatchObject([
    {},
    { detail: expect.stringContaining('did not finish') },
    { latencyMs: 20 * MINUTE },
  ]);
});

test.each([
  ['success', 'a', 500, false],
  ['success', 'b', null, true],
  ['success', undefined, 500, false],
  ['fail', 'b', null, false],
])('after a start with rid a, %s with rid %s', (signal, rid, latencyMs, isRunning) => {
  const { runs, pulse } = play(HOURLY, [at(0, 'start', { rid: 'a' }), at(500, signal, { rid })], 600);
  expect([runs[0].latencyMs, pulse.started !== null]).toEqual([latencyMs, isRunning]);
});

test('a ping that is stored after a newer one only fills history', () => {
  const after = advance(play(HOURLY, [at(900)], 1000), [at(100, 'start'), at(200, 'fail')], T + 2000, []);
  expect(after).toMatchObject({
    changes: [],
    runs: [{ ts: T + 200, status: 'down' }],
    pulse: { started: null },
  });
});

test.each([
  ['long before the ping was due', [[20 * MINUTE, 30 * MINUTE]], 70],
  ['when it was due', [[59 * MINUTE, 61 * MINUTE]], 130],
  ['within its grace', [[65 * MINUTE, 66 * MINUTE]], 130],
  ['for hours', [[30 * MINUTE, 200 * MINUTE]], 250],
  ['within every grace', [1, 2, 3].map((hour) => [hour * HOUR + 5 * MINUTE, hour * HOUR + 6 * MINUTE]), 130],
])('kogut was off %s', (_when, off, downAtMinute) => {
  expect(story(play(HOURLY, [at(0)], DAY, off))).toEqual([
    ['up', 0],
    ['down', downAtMinute * MINUTE],
  ]);
});

test('a job whose end found kogut off does not count as hanging', () => {
  expect(story(play(HOURLY, [at(0), at(MINUTE, 'start')], HOUR, [[2 * MINUTE, 3 * MINUTE]]))).toEqual([
    ['up', 0],
  ]);
});

test('any pings give the state that the rules say, however passes divide them', () => {
  const steps = fc.array(
    fc.record({
      gap: fc.constantFrom(0, 7, 4 * MINUTE + 1, 31 * MINUTE + 3, 3 * HOUR + 5),
      signal: fc.constantFrom('success', 'success', 'fail', 'start', 'log'),
      endsPass: fc.boolean(),
    }),
    { maxLength: 30, size: 'max' },
  );
  const property = fc.property(steps, fc.nat(2 * HOUR), (given, rest) => {
    let time = 0;
    const pings = [at(0), ...given.map(({ gap, signal }) => at((time += gap), signal, { output: 'text' }))];
    const whole = play(HOURLY, pings, time + rest);

    const last = pings.findLastIndex(({ signal }) => signal === 'success' || signal === 'fail');
    const marks = [...pings.slice(last + 1).filter(({ signal }) => signal === 'start'), at(time + rest)];
    const hung = marks.some((mark, nth) => marks[nth + 1]?.ts - mark.ts > HOURLY.graceMs);
    const isLate = T + time + rest - pings[last].ts > HOUR + HOURLY.graceMs;
    expect(whole.state.status).toBe(pings[last].signal === 'fail' || hung || isLate ? 'down' : 'up');
    expect(whole.changes.map(({ status }) => status)).toEqual(
      whole.changes.map((_, nth) => (nth % 2 ? 'down' : 'up')),
    );
    expect(new Set(whole.runs.map(({ ts }) => ts)).size).toBe(whole.runs.length);

    const passes = [];
    let held = [];
    const pass = (until) => passes.push(advance(passes.at(-1) ?? fresh(HOURLY), held, until, []));
    pings.forEach((ping, nth) => {
      held.push(ping);
      if (given[nth]?.endsPass && pass(ping.ts)) held = [];
    });
    pass(T + time + rest);
    expect(passes.flatMap(({ runs }) => runs)).toEqual(whole.runs);
    expect(passes.flatMap(({ changes }) => changes)).toEqual(whole.changes);
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});

test("the last words of a long output fit a message's evidence", () => {
  const output = `${'copied a row\n'.repeat(500)}disk full`;
  const { lastDetail } = play(HOURLY, [at(0, 'fail', { exitCode: 255, output })], MINUTE).state;
  expect(lastDetail).toMatch(/^exit code 255: ….* disk full$/);
  expect(lastDetail.length).toBeLessThanOrEqual(300);
});

test('a run that started late is not said to have had the whole grace', () => {
  const detailOf = (startedMs) => play(HOURLY, [at(0), at(startedMs, 'start')], 71 * MINUTE).state.lastDetail;
  expect(detailOf(HOUR + SECOND)).toMatch(/within its grace of 10m$/);
  expect(detailOf(68 * MINUTE)).toMatch(/counted from when it was due at 2027-03-26 02:00 UTC$/);
});
