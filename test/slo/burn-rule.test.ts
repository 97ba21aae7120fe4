import fc from 'fast-check';
import { expect, test } from 'vitest';
import { alarmingPace, stillBurns } from '@/lib/health/slo/burn-rule';
import { countBad, objectivesOf } from '@/lib/health/slo/objectives';
import { windowsOf } from '@/lib/health/slo/windows';
import { emptyTally } from '@/lib/traces/rollups/tally';

const production = { environment: null, category: 'application' };
const MINUTES = [360, 60, 15, 5, 1];

function tallyOf(requests) {
  const tally = emptyTally();
  for (const { failed, ms } of requests) {
    tally.count++;
    tally.errors += Number(failed);
    tally.latency.count(ms * 1000);
  }
  return tally;
}

const burst = fc.record({
  age: fc.oneof(fc.nat(6), fc.nat(20), fc.nat(400)),
  count: fc.oneof(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 60 })),
  failed: fc.boolean(),
  ms: fc.constantFrom(3, 499, 500, 521, 4000),
});

test('the rule agrees with counting requests one by one, and what it sets it keeps', () => {
  const seen = { set: 0, quiet: 0 };
  fc.assert(
    fc.property(fc.array(burst, { maxLength: 14 }), fc.constantFrom(95, 99, 99.9), (bursts, percent) => {
      const requests = bursts.flatMap((each) => Array(each.count).fill(each));
      const stretches = MINUTES.map((minutes, i) =>
        tallyOf(requests.filter(({ age }) => age <= minutes && age > (MINUTES[i + 1] ?? -1))),
      );
      const slo = { availability: percent, latencyObjective: percent };
      for (const objective of objectivesOf({ ...production, slo })) {
        const within = (minutes) => requests.filter(({ age }) => age <= minutes);
        const bad = (minutes) =>
          within(minutes).filter(({ failed, ms }) => (objective.kind === 'latency' ? ms > 500 : failed))
            .length;
        const above = (minutes, rate) =>
          bad(minutes) * 10_000 > within(minutes).length * (1000 - percent * 10) * (rate * 10);
        const holds = (long, short, rate) =>
          above(long, rate) && above(short, rate) && bad(long) >= 5 && bad(short) >= 3;
        const expected = above(5, 1) && (holds(60, 5, 14.4) || holds(360, 15, 6));
        const windows = windowsOf(objective, stretches);
        expect(alarmingPace(objective, windows) !== undefined).toBe(expected);
        if (expected) expect(stillBurns(objective, windows)).toBe(true);
        seen[expected ? 'set' : 'quiet']++;
      }
    }),
    { seed: 8, numRuns: 400 },
  );
  expect(Math.min(seen.set, seen.quiet)).toBeGreaterThan(100);
});

test('a request within the limit is never slow, and one over 4% past it always is', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 600_000 }), (latencyMs) => {
      const [, objective] = objectivesOf({ ...production, slo: { latencyMs } });
      const requests = [0.5, 0.999, 1, 1.041, 3].map((factor) => ({ failed: false, ms: latencyMs * factor }));
      expect(countBad(objective, tallyOf(requests))).toEqual({ total: 5, bad: 2 });
    }),
    { seed: 8 },
  );
});

test.each([
  [{ slo: null }, ['critical', 'warning']],
  [{ slo: { latencyMs: 500 } }, ['critical', 'critical']],
  [{ slo: { ignoreErrors: true } }, ['warning']],
  [{ slo: null, environment: 'staging' }, [null, null]],
  [{ slo: null, category: 'external' }, []],
])('%j alerts as %j', (service, severities) => {
  expect(objectivesOf({ ...production, ...service }).map(({ severity }) => severity)).toEqual(severities);
});
