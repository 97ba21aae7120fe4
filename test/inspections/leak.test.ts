import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findLeak, findSurge } from '@/lib/health/inspections/leak';

const MIB = 2 ** 20;
const seeded = { seed: 8, numRuns: 150 };
const between = (min, max) => fc.integer({ min, max });
const noise = fc.array(between(-3, 3), { minLength: 37, maxLength: 37, size: 'max' });

/** A sample every 15 s of a function from minutes to MiB. */
const sampled = (minutes, sizeAt, jitter = [0]) =>
  Array.from({ length: minutes * 4 }, (_, i) => [
    i * 15_000,
    (sizeAt(i / 4) + jitter[i % jitter.length]) * MIB,
  ]);
const tooth = (minute, period, height) => (height * (minute % period)) / period;

test('steady growth is found under garbage collection and noise, at about its pace', () => {
  fc.assert(
    fc.property(
      between(70, 360),
      between(100, 400),
      between(150, 1000),
      between(0, 60),
      noise,
      (minutes, base, perHour, height, jitter) => {
        const leak = findLeak(
          sampled(minutes, (m) => base + (perHour * m) / 60 + tooth(m, 1.5, height), jitter),
        );
        expect(Math.abs(leak.bytesPerHour / MIB / perHour - 1)).toBeLessThan(0.25);
      },
    ),
    seeded,
  );
});

test('a sawtooth is no leak, however long its teeth, once one has fallen', () => {
  fc.assert(
    fc.property(between(1, 120), between(20, 800), between(1, 240), noise, (period, height, more, jitter) => {
      const points = sampled(period + more, (m) => 150 + tooth(m, period, height), jitter);
      expect(findLeak(points)).toBeNull();
    }),
    seeded,
  );
});

test('warming up is no leak', () => {
  fc.assert(
    fc.property(between(1, 360), between(1, 6), between(50, 1000), noise, (minutes, pace, height, jitter) => {
      expect(findLeak(sampled(minutes, (m) => 80 + height * (1 - Math.exp(-m / pace)), jitter))).toBeNull();
    }),
    seeded,
  );
});

test('one step up is no leak', () => {
  fc.assert(
    fc.property(between(1, 200), between(1, 160), between(30, 2000), noise, (at, more, height, jitter) => {
      expect(findLeak(sampled(at + more, (m) => (m < at ? 200 : 200 + height), jitter))).toBeNull();
    }),
    seeded,
  );
});

test('a leak that has stopped is no longer reported', () => {
  expect(findLeak(sampled(60, (m) => 200 + 10 * m))).not.toBeNull();
  expect(findLeak(sampled(120, (m) => 200 + 10 * Math.min(m, 60)))).toBeNull();
});

test('a surge must last, and must follow a settled time', () => {
  expect(findSurge(sampled(60, (m) => (m < 59 ? 90 : 350)))).toEqual({ from: 90 * MIB, to: 350 * MIB });
  expect(findSurge(sampled(60, (m) => (m === 59.75 ? 350 : 90)))).toBeNull();
  expect(findSurge(sampled(18, (m) => (m < 4 ? 90 : 350)))).toBeNull();
});
