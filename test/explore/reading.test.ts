import fc from 'fast-check';
import { expect, test } from 'vitest';
import { depthOf, linesOf, scaleOf } from '@/components/explore/chart/lines';
import { startingQuery } from '@/components/explore/metrics/starting-query';
import { formatValue, guessUnit } from '@/components/explore/units';

test.each([
  ['sum by (job) (heap_bytes{path="/a"} offset 1h)', 'bytes'],
  ['total_bytes - free_bytes', 'bytes'],
  ['rate(sent_bytes_total[5m])', 'bytes/s'],
  ['histogram_quantile(0.95, sum by (le) (rate(wait_seconds_bucket[5m])))', 'seconds'],
  ['avg(hit_ratio)', 'ratio'],
  ['rate(cpu_seconds_total[5m])', null],
  ['wait_seconds_bucket', null],
  ['wait_seconds_count', null],
  ['free_bytes / total_bytes', null],
  ['hit_ratio * 100', null],
  ['count(heap_bytes)', null],
  ['heap_bytes > bool 5', null],
  ['process_start_time_seconds', null],
  ['up{file="a_bytes"}', null],
])('%s is in %s', (query, unit) => expect(guessUnit(query)).toBe(unit));

test.each([
  [-1536, 'bytes', '-1.5 KiB'],
  [0.25, 'seconds', '250 ms'],
  [0.000002, 'seconds', '2 µs'],
  [0.99996, 'ratio', '99.996%'],
  [12_345, 'jobs', '12.3K jobs'],
  [1, 'constructor', '1 constructor'],
])('%d %s reads %s', (value, unit, text) => expect(formatValue(value, unit)).toBe(text));

test.each([
  ['jobs', 'counter', 'rate(jobs[5m])'],
  ['jobs_total', null, 'rate(jobs_total[5m])'],
  ['thread_count', 'gauge', 'thread_count'],
  ['a_bucket', 'histogram', 'histogram_quantile(0.95, sum by (le) (rate(a_bucket[5m])))'],
  ['queue.size', null, '{"queue.size"}'],
])('%s starts as a useful query', (name, type, query) =>
  expect(startingQuery({ name, type }, { range: '1h' })).toBe(query),
);

test('lines are named by what tells them apart, and keep their colours in any order', () => {
  const series = ['a', 'b'].map((pod) => ({ labels: { job: 'web', pod }, values: [1, 3, null] }));
  const lines = linesOf({ series });
  expect(lines[0]).toMatchObject({ name: 'pod=a', last: 3, min: 1, max: 3, mean: 2 });
  expect(linesOf({ series: series.toReversed() })).toEqual(lines.toReversed());
});

test('the scale holds every value in a few levels', () => {
  const values = fc.array(fc.double({ min: -1e300, max: 1e300, noNaN: true }), { minLength: 1 });
  fc.assert(
    fc.property(values, fc.constantFrom(null, 'bytes'), (values, unit) => {
      const scale = scaleOf(linesOf({ series: [{ labels: {}, values }] }), unit, 5);
      expect(scale.levels.length).toBeLessThanOrEqual(8);
      for (const value of values) expect(Math.abs(depthOf(scale, value) - 0.5)).toBeLessThan(0.501);
    }),
    { seed: 6 },
  );
});
