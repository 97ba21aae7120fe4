import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { OwnNetwork } from '@/lib/checks/engine/own-network';
import { ScheduledCheck } from '@/lib/checks/engine/scheduled-check';
import { Seats } from '@/lib/checks/engine/seats';
import { shareOf, SHARDS } from '@/lib/checks/engine/shards';
import { phaseOf } from '@/lib/checks/engine/slots';
import { Timetable } from '@/lib/checks/engine/timetable';
import { blankState } from '@/lib/checks/state';
import { now } from '@/lib/platform/clock';
import { DAY, HOUR } from '@/lib/platform/duration';
import { seal } from '@/lib/platform/secrets';
import { inputOf } from './support';

const SEED = { seed: 2027 };

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

/** Schedules a check on fake timers, with tries that last `takesMs`. Returns when each began. */
function schedule({ everyMs, takesMs = 5, ranAgoMs = 0 }) {
  vi.stubEnv('KOGUT_SECRET', 'a secret that only the tests use');
  vi.useFakeTimers({ now: Date.UTC(2027, 0, 1) });
  const state = { ...blankState('pending', 0), ranAt: ranAgoMs === null ? null : now() - ranAgoMs };
  const row = { serial: 1, sealedInput: seal(inputOf('a', { everyMs })), ...state };
  const seats = new Seats({ quick: 1, slow: 1 });
  const check = new ScheduledCheck(row, { timetable: new Timetable(), seats, results: { add() {} } });
  const starts = [];
  check.probe = () => {
    starts.push(performance.now());
    return new Promise((resolve) => setTimeout(resolve, takesMs, { status: 'up', detail: '' }));
  };
  check.start();
  return starts;
}

const gapsOf = (starts) => new Set(starts.slice(1).map((start, i) => start - starts[i]));

test.each([
  ['quick runs', 37, [2000]],
  ['runs that hang for most of the interval', 1900, [2000]],
  ['runs that outlast the interval', 3000, [4000]],
])('%s neither drift nor overlap', async (_, takesMs, gaps) => {
  const starts = schedule({ everyMs: 2000, takesMs });
  await vi.advanceTimersByTimeAsync(400_000);
  expect(gapsOf(starts)).toEqual(new Set(gaps));
  expect(starts).toHaveLength(400_000 / gaps[0]);
});

test('a timeout as long as the interval costs few runs', async () => {
  const starts = schedule({ everyMs: 2000, takesMs: 2002 });
  await vi.advanceTimersByTimeAsync(400_000);
  expect(starts.length).toBeGreaterThan(190);
});

test('a step of the clock changes no run', async () => {
  const starts = schedule({ everyMs: 10_000 });
  for (const stepMs of [0, -HOUR - 1234, 5 * HOUR + 77]) {
    vi.setSystemTime(now() + stepMs);
    await vi.advanceTimersByTimeAsync(60_000);
  }
  expect(starts).toHaveLength(18);
  expect(gapsOf(starts)).toEqual(new Set([10_000]));
});

test.each([
  ['is new', null, 1],
  ['missed its slot while kogut was off', 2 * DAY, 1],
  ['ran in its last slot', 3 * HOUR, 0],
])('at the start, a daily check that %s', async (_, ranAgoMs, runs) => {
  const starts = schedule({ everyMs: DAY, ranAgoMs });
  await vi.advanceTimersByTimeAsync(1000);
  expect(starts).toHaveLength(runs);
});

test('phases are spread evenly over the interval', () => {
  fc.assert(
    fc.property(fc.nat(1e6), fc.integer({ min: 100, max: 3000 }), (first, count) => {
      const perSecond = Array(20).fill(0);
      for (let i = 0; i < count; i++) perSecond[Math.floor(phaseOf(first + i, 20_000) / 1000)]++;
      expect(Math.max(...perSecond) - Math.min(...perSecond)).toBeLessThanOrEqual(6);
    }),
    SEED,
  );
});

test('workers share all shards evenly, each shard once', () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.string(), { minLength: 1, maxLength: 20 }), (workers) => {
      const shares = workers.map((worker) => shareOf(worker, workers));
      expect(shares.flat().sort((a, b) => a - b)).toEqual([...Array(SHARDS).keys()]);
      for (const { length } of shares) expect(Math.abs(length - SHARDS / workers.length)).toBeLessThan(1);
    }),
    SEED,
  );
});

test('slow targets leave seats for quick ones', async () => {
  const seats = new Seats({ quick: 3, slow: 2 });
  const hanging = [];
  const slow = [1, 2, 3].map(() => seats.use('slow', () => new Promise((resolve) => hanging.push(resolve))));
  const quick = [1, 2, 3].map((n) => seats.use('quick', async () => n));
  expect(await Promise.all(quick)).toEqual([1, 2, 3]);
  expect(hanging).toHaveLength(2);
  hanging[0]();
  await slow[0];
  await expect.poll(() => hanging.length).toBe(3);
});

test.concurrent.for([
  ['five unrelated addresses fail', { failing: 5 }, true],
  ['all but one of seven fail', { failing: 6, connecting: 1 }, true],
  ['only four addresses are known', { failing: 4 }, false],
  ['many checks of two addresses fail', { failing: 30, addresses: 2 }, false],
  ['a third of them connect', { failing: 8, connecting: 4 }, false],
])(
  "kogut's own network when %s",
  async ([, { failing, connecting = 0, addresses = 99 }, suspect], { expect }) => {
    let attempts = 0;
    const witnesses = Array.from({ length: failing + connecting }, (_, i) => ({
      place: () => `address ${i % addresses}`,
      attempt: async () => (
        attempts++,
        i < failing ? { status: 'down', failedAt: 'connect' } : { status: 'up' }
      ),
    }));
    const network = new OwnNetwork(() => witnesses);
    const since = performance.now();
    expect(await Promise.all([network.isSuspect(since), network.isSuspect(since)])).toEqual([
      suspect,
      suspect,
    ]);
    expect(attempts).toBeLessThanOrEqual(witnesses.length);
  },
);
