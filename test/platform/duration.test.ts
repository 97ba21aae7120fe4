import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeDuration, formatDuration, parseDuration } from '@/lib/platform/duration';

const seeded = { seed: 7, numRuns: 500 };

test.each([
  ['30s', 30_000],
  [' 30 S ', 30_000],
  ['1h30m', 5_400_000],
  ['1 hour 30 mins', 5_400_000],
  ['1.5 Hours', 5_400_000],
  ['.5s', 500],
  ['800ms', 800],
  ['2w', 1_209_600_000],
])('"%s" is %i ms', (text, ms) => expect(parseDuration(text)).toBe(ms));

test.each(['', '30', 's', '-5s', '1h30', '1,5h', '3 months', '1e3s', '5s later'])(
  '"%s" is no duration',
  (text) => expect(parseDuration(text)).toBeNull(),
);

test('what is written is read back', () => {
  fc.assert(
    fc.property(fc.maxSafeNat(), (ms) => void expect(parseDuration(formatDuration(ms))).toBe(ms)),
    seeded,
  );
});

test('parts add up, whatever their letter case and spacing', () => {
  const units = { ms: 1, s: 1000, sec: 1000, M: 60_000, minutes: 60_000, H: 3_600_000, Days: 86_400_000 };
  const gap = fc.constantFrom('', ' ', '\t', '\u00a0');
  const part = fc.tuple(fc.nat(10_000), gap, fc.constantFrom(...Object.keys(units)), gap);
  fc.assert(
    fc.property(fc.array(part, { minLength: 1 }), (parts) => {
      const total = parts.reduce((sum, [amount, , unit]) => sum + amount * units[unit], 0);
      expect(parseDuration(parts.flat().join(''))).toBe(total);
    }),
    seeded,
  );
});

test.each([
  [45_900, '45 s'],
  [14 * 60_000, '14 min'],
  [185 * 60_000, '3 h 5 min'],
  [12 * 86_400_000, '12 days'],
])('%i ms reads as "%s"', (ms, text) => expect(describeDuration(ms)).toBe(text));
