import { expect, test } from 'vitest';
import { ceilingOf, isCutShort, isIsolated } from '@/components/charts/lane';
import { joinNewest, runsIn } from '@/components/charts/run-buckets';
import { joinSpans, ticksOf, zoomBetween } from '@/components/charts/time-axis';
import { rangeAround } from '@/components/incidents/range-around';
import { DAY, HOUR, MINUTE } from '@/lib/platform/duration';

function labels(from, span, zone) {
  const start = Date.parse(from);
  return ticksOf({ from: start, to: start + span }, zone).map(({ label }) => label);
}

test("ticks are round on the reader's clock, and midnight is a date", () => {
  expect(labels('2026-06-30T18:10Z', 5 * HOUR, 'Asia/Tehran')).toEqual([
    '22:00',
    '23:00',
    '1 Jul',
    '01:00',
    '02:00',
  ]);
});

test('ticks stay round across a clock change', () => {
  expect(labels('2026-10-24T18:30Z', 13 * HOUR, 'Europe/Warsaw')).toEqual([
    '22:00',
    '25 Oct',
    '02:00',
    '04:00',
    '06:00',
    '08:00',
  ]);
});

test('a zoom works in both directions and is at least a minute long', () => {
  expect(zoomBetween(HOUR + 0.4, MINUTE)).toEqual({ from: MINUTE, to: HOUR });
  expect(zoomBetween(HOUR, HOUR + 5)).toEqual({ from: HOUR + 5 - MINUTE, to: HOUR + 5 });
});

test('overlapping incidents are one band', () => {
  const spans = (...pairs) => pairs.map(([from, to]) => ({ from, to }));
  expect(joinSpans(spans([8, 9], [2, 3], [1, 5], [4, 6]))).toEqual(spans([1, 6], [8, 9]));
});

test('only a value between two gaps is isolated', () => {
  const values = [0, null, 2, 3, null, 5];
  expect(values.filter((_, index) => isIsolated(values, index))).toEqual([0, 5]);
});

test('the scale holds the data and the threshold', () => {
  const lane = { leastCeiling: 10, series: [{ values: [null, 184] }] };
  expect(ceilingOf(lane)).toBe(200);
  expect(ceilingOf({ ...lane, threshold: { value: 850 } })).toBe(1000);
  expect(ceilingOf({ ...lane, series: [{ values: [null] }] })).toBe(10);
});

test('merging buckets loses no run', () => {
  const stats = { x: [0, 1, 2], up: [5, 5, 0], degraded: [0, 2, 0], down: [1, 0, 3] };
  expect(runsIn(stats, 2)).toEqual([
    { start: 0, all: 13, degraded: 2, down: 1 },
    { start: 2, all: 3, degraded: 0, down: 3 },
  ]);
});

test('a bucket that has just begun does not hide a failure', () => {
  const stats = { x: [0, 1, 2], up: [9, 5, 1], degraded: [0, 0, 0], down: [0, 4, 0] };
  expect(joinNewest(runsIn(stats)).at(-1)).toEqual({ start: 1, all: 10, degraded: 0, down: 4 });
});

test("an incident's chart follows the clock until the incident is well over", () => {
  const now = 500 * DAY;
  expect(rangeAround({ openedAt: now - 10 * MINUTE, resolvedAt: null }, now)).toEqual({ range: '1h' });
  expect(rangeAround({ openedAt: now - 2 * DAY, resolvedAt: now - MINUTE }, now)).toEqual({ range: '7d' });
  expect(rangeAround({ openedAt: DAY, resolvedAt: DAY + MINUTE }, now)).toEqual({
    from: DAY - 15 * MINUTE,
    to: DAY + 16 * MINUTE,
  });
});

test('only buckets that reach out of the range are cut short', () => {
  const x = [0, HOUR, 2 * HOUR];
  const cut = (from, to) => x.map((_, index) => isCutShort({ range: { from, to }, x, stepMs: HOUR }, index));
  expect(cut(0, 3 * HOUR)).toEqual([false, false, false]);
  expect(cut(MINUTE, 3 * HOUR - MINUTE)).toEqual([true, false, true]);
});
