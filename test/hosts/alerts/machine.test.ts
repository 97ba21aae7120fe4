import fc from 'fast-check';
import { expect, test } from 'vitest';
import { examine, NO_MEMORY } from '@/lib/hosts/alerts/examine';
import { extendTrends, forecast, growthOf } from '@/lib/hosts/alerts/forecast';
import { judgeSilence } from '@/lib/hosts/alerts/silence';
import { thresholdsOf } from '@/lib/hosts/thresholds';
import { HOUR, MINUTE, SECOND } from '@/lib/platform/duration';

const RUNS = { seed: 20270301, numRuns: 100 };
const GB = 1e9;

test('memory alerts after five minutes at its threshold, and clears after two well below it', () => {
  const stretch = fc.tuple(fc.constantFrom(null, 40, 85, 86, 89, 90, 99), fc.integer({ min: 1, max: 8 }));
  fc.assert(
    fc.property(fc.array(stretch, { maxLength: 25, size: 'max' }), (stretches) => {
      const shares = stretches.flatMap(([share, minutes]) => Array(minutes).fill(share));
      let memory = NO_MEMORY;
      let isAlerting = false;
      shares.forEach((used, minute) => {
        const sample = { memory: used && { size: 100, used, cached: 0 } };
        const next = examine(memory, {
          host: 'box',
          at: minute * MINUTE,
          sample,
          thresholds: thresholdsOf({ alerts: {} }),
        });
        memory = JSON.parse(JSON.stringify(next.memory));
        const held = (minutes, holds) =>
          minute >= minutes &&
          shares.slice(minute - minutes, minute + 1).every((each) => each !== null && holds(each));
        const expected = isAlerting ? !held(2, (each) => each < 85.5) : held(5, (each) => each >= 90);
        for (const { words } of next.turns) isAlerting = words !== null;
        expect(isAlerting).toBe(expected);
      });
    }),
    RUNS,
  );
});

test.each([
  ['CPU on box is 90% busy', 10, (busy) => ({ cpu: { busy } })],
  ['Swap on box is 90% full', 10, (used) => ({ swap: { size: 100, used } })],
  [
    'box is running hot, at 90 °C',
    5,
    (celsius) => ({
      temperatures: [
        { sensor: 'a', celsius: 30 },
        { sensor: 'b', celsius },
      ],
    }),
  ],
  [
    'Disk / on box has used 90% of its inodes',
    2,
    (inodesUsed) => ({ disks: [{ mount: '/', used: 1, available: 9, inodes: 100, inodesUsed }] }),
  ],
])('"%s" comes after %i minutes, and stays until it is well below', (title, minutes, sampleAt) => {
  const values = [89, ...Array(minutes + 1).fill(90), 86, 86, 86, 85, 85, 85];
  const thresholds = thresholdsOf({ alerts: { swap: 90 } });
  let memory = NO_MEMORY;
  const told = values.flatMap((value, minute) => {
    const next = examine(memory, { host: 'box', at: minute * MINUTE, sample: sampleAt(value), thresholds });
    memory = next.memory;
    return next.turns.map(({ words }) => [minute, words?.title ?? 'cleared']);
  });
  expect(told).toEqual([
    [minutes + 1, title],
    [values.length - 1, 'cleared'],
  ]);
});

/** The forecasts that would alert, hour by hour, for a disk of 100 GB. */
function warningsOf(usedAt, hours) {
  let trends = {};
  return Array.from({ length: hours }).flatMap((_, hour) => {
    trends = extendTrends(trends, [{ mount: '/', used: usedAt(hour) }], hour * HOUR);
    const { inMs, reach } = forecast(growthOf(trends['/']), 100 * GB - usedAt(hour));
    return reach <= 1 ? [{ hour, fullAt: hour + inMs / HOUR }] : [];
  });
}

const between = (min, max) => fc.integer({ min, max });

test('steady growth is foretold to the hour, with time to act', () => {
  fc.assert(
    fc.property(between(10, 80), between(17, 200), (start, hours) => {
      const warnings = warningsOf((hour) => (start + ((100 - start) * hour) / hours) * GB, hours);
      expect(hours - warnings[0].hour).toBeGreaterThanOrEqual(hours >= 170 ? 71 : 11);
      for (const { fullAt } of warnings) expect(fullAt).toBeCloseTo(hours, 3);
    }),
    { ...RUNS, numRuns: 30 },
  );
});

test('once seen, rotated logs and a nightly backup foretell nothing, nor does a copy ever', () => {
  fc.assert(
    fc.property(between(0, 23), between(1, 45), between(0, 120), (phase, size, copiedAt) => {
      const ofDay = (hour) => (hour + phase) % 24;
      const late = (usedAt) => warningsOf(usedAt, 130).filter(({ hour }) => hour >= 28);
      expect(late((hour) => (50 + (size * ofDay(hour)) / 24) * GB)).toEqual([]);
      expect(late((hour) => (50 + (ofDay(hour) < 6 ? (size * ofDay(hour)) / 5 : 0)) * GB)).toEqual([]);
      const copied = (hour) => Math.min(Math.max((hour - copiedAt) / 2, 0), 1);
      expect(warningsOf((hour) => (50 + size * copied(hour) + hour / 1000) * GB, 130)).toEqual([]);
    }),
    { ...RUNS, numRuns: 30 },
  );
});

test('however their beats fall, hosts that stop together are never blamed one by one', () => {
  fc.assert(
    fc.property(fc.array(between(0, 10 * SECOND), { minLength: 3, maxLength: 30 }), (beats) => {
      let hosts = beats.map((sampledAt) => ({
        sampledAt,
        everyMs: 10 * SECOND,
        silence: null,
        excusedUntil: null,
      }));
      for (let now = 10 * SECOND; now <= MINUTE; now += 5 * SECOND) {
        hosts = judgeSilence(hosts, -HOUR, now);
        expect(hosts.map(({ silence }) => silence)).not.toContain('alone');
      }
      expect(hosts.every(({ silence }) => silence === 'together')).toBe(true);
    }),
    RUNS,
  );
});
