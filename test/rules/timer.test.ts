import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseConfig } from '@/lib/config/parse';
import { intervalOf } from '@/lib/health/rules/fields';
import { chartOf } from '@/lib/health/rules/threshold';
import { replay } from '@/lib/health/rules/timer';

test('a series fires at exactly the steps that end an unbroken wait', () => {
  const property = fc.property(
    fc.array(fc.boolean(), { minLength: 1, size: 'medium' }),
    fc.nat(45),
    (run, forMs) => {
      const steps = { start: 0, end: (run.length - 1) * 10, stepMs: 10 };
      const breaches = run.flatMap((breached, step) => (breached ? [step * 10] : []));
      const { firings } = replay(breaches, steps, forMs);
      const wait = Math.ceil(forMs / 10);
      run.forEach((_, step) => {
        const fires = firings.some(
          ({ firedAt, clearedAt }) => firedAt <= step * 10 && step * 10 < (clearedAt ?? Infinity),
        );
        expect(fires).toBe(step >= wait && run.slice(step - wait, step + 1).every(Boolean));
      });
    },
  );
  fc.assert(property, { seed: 6 });
});

test.each([
  ['jobs > 1000', 'jobs', 1000],
  ['(-0.5 >= sum(rate(a[5m])) / 2)', 'sum(rate(a[5m])) / 2', -0.5],
  ['a > b', 'a > b', null],
  ['a > bool 1', 'a > bool 1', null],
  ['a > 1 and b > 2', 'a > 1 and b > 2', null],
  ['a + 1', 'a + 1', null],
])('%s is drawn as %s against %s', (promql, query, threshold) => {
  expect(chartOf(promql)).toEqual({ query, threshold });
});

test('the interval follows the wait', () => {
  expect([0, 2000, 60_000, 3_600_000].map((forMs) => intervalOf({ forMs }))).toEqual([
    5000, 2000, 6000, 30_000,
  ]);
});

test('faults in the file are reported with their lines', () => {
  const table = (name, promql) => `[[rule]]\nname = "${name}"\npromql = "${promql}"\n`;
  const text = `${table('a', 'up ==')}${table('b', '1 + 1')}${table('b', 'up')}summary = "{{ .Value }}"`;
  expect(parseConfig(text, {}).faults).toMatchObject([
    { line: 3 },
    { line: 6, problem: expect.stringContaining('single number') },
    { line: 8, problem: 'is used by another rule' },
    { line: 10, problem: expect.stringContaining('can quote only') },
  ]);
});
