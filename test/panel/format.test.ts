import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { countOf, formatLatency, formatPercent } from '@/components/ui/format-number';
import { formatExact, formatMoment, knownZone } from '@/components/ui/format-time';

describe('numbers', () => {
  test.each([
    [100, '100%'],
    [99.996, '99.996%'],
    [99.9999999, '99.99999%'],
    [99.0312, '99.03%'],
    [98.765, '98.8%'],
    [0.0004, '0.0004%'],
    [0, '0%'],
    [null, '–'],
  ])('%s percent reads %s', (percent, text) => expect(formatPercent(percent)).toBe(text));

  test('a share never rounds to all or to none', () => {
    const share = fc.integer({ min: 2, max: 1e9 }).chain((all) => fc.constantFrom(1 / all, 1 - 1 / all));
    fc.assert(
      fc.property(share, (part) => void expect(['0%', '100%']).not.toContain(formatPercent(100 * part))),
      { seed: 1 },
    );
  });

  test.each([
    [0.4567, '0.46 ms'],
    [3.14159, '3.14 ms'],
    [184.4, '184 ms'],
    [999.6, '1 s'],
    [1904, '1.9 s'],
    [null, '–'],
  ])('%s ms reads %s', (ms, text) => expect(formatLatency(ms)).toBe(text));

  test('counts are grouped and agree with their noun', () => {
    expect([countOf(1, 'check'), countOf(10_000, 'check')]).toEqual(['1 check', '10,000 checks']);
  });
});

describe('times', () => {
  const at = Date.parse('2026-06-30T21:15:07Z');

  test.each([
    ['UTC', '2026-06-30T23:00Z', '21:15'],
    ['Asia/Tehran', '2026-06-30T23:00Z', '00:45'],
    ['Europe/Warsaw', '2026-06-30T23:00Z', '30 Jun 23:15'],
    ['America/St_Johns', '2027-06-30T23:00Z', '30 Jun 2026 18:45'],
  ])('in %s, read at %s, a moment is %s', (zone, now, text) => {
    expect(formatMoment(at, Date.parse(now), zone)).toBe(text);
  });

  test('the exact time names its zone', () => {
    expect(formatExact(at, 'Asia/Tokyo')).toBe('1 Jul 2026, 06:15:07 (Asia/Tokyo)');
  });

  test('a remembered zone that is none counts as UTC', () => {
    expect([undefined, 'Mars/Olympus', 'Asia/Tokyo'].map((zone) => knownZone(zone))).toEqual([
      'UTC',
      'UTC',
      'Asia/Tokyo',
    ]);
  });
});
