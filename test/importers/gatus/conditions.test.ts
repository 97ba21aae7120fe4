import fc from 'fast-check';
import { expect, test } from 'vitest';
import { assertionsOf } from '@/lib/importers/gatus/assertions';
import { parseCondition } from '@/lib/importers/gatus/condition';
import { Value } from '@/lib/importers/gatus/value';
import { unmetComparison } from '@/lib/probes/conditions';
import { parseStatusPattern } from '@/lib/probes/http/status-pattern';

const SEEDED = { seed: 9, numRuns: 300 };
const HOLDS = {
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};
const operator = fc.constantFrom(...Object.keys(HOLDS));
const translate = (...conditions) =>
  assertionsOf(
    conditions.map((text) => new Value(text, 'config.yaml:1')),
    { kind: 'http' },
  );

test.each([
  ['[BODY] == pat(*<h1>Up</h1>*)', [{ bodyContains: '<h1>Up</h1>' }]],
  ['[BODY] != pat(*error*)', [{ bodyNotContains: 'error' }]],
  ['[BODY].status == UP', [{ json: 'status', equals: 'UP' }]],
  ['[BODY].version == 1.0', [{ json: 'version', equals: '1.0' }]],
  ['has([BODY].users) == true', [{ json: 'users' }]],
  ['300 >= [response_time]', [{ responseTimeBelowMs: 301 }]],
  ['[CONNECTED] == true', []],
])('%s is carried exactly', (condition, assertions) => {
  const { expect: carried, changes } = translate('[STATUS] == pat(2*)', condition);
  expect([carried, changes]).toEqual([[{ status: '200-299' }, ...assertions], []]);
});

test('says that a number is no longer compared as text', () => {
  const { expect: carried, changes } = translate('[STATUS] == 200', '[BODY][0].id == 7');
  expect(carried).toContainEqual({ json: '$[0].id', equals: 7 });
  expect(changes).toEqual([expect.stringContaining('expects a number')]);
});

test.each([
  '[BODY] == OK',
  '[BODY] == pat(*a*b*)',
  '[BODY].a == any(1, 2)',
  '[BODY].a == pat(x*)',
  '[BODY].a == [BODY].b',
  'has([BODY].errors) == false',
  'len([BODY]) > 0',
  '[IP] == 192.0.2.1',
  '[RESPONSE_TIME] > 5',
  '[STATUS]==200',
])('%s is reported', (condition) => {
  expect(translate(condition).changes[0]).toContain(`${JSON.stringify(condition)} (config.yaml:1)`);
});

test('a condition parses the same in any letter case and spacing, and nothing makes the parser throw', () => {
  const value = fc.stringMatching(/^[\w*(),.-]+$/);
  const gap = fc.stringMatching(/^ {1,3}$/);
  const placeholder = fc.mixedCase(fc.constantFrom('BODY', 'STATUS', 'IP'));
  fc.assert(
    fc.property(placeholder, operator, value, gap, fc.string(), (name, operator, value, gap, noise) => {
      expect(parseCondition([`len([${name}].a[0])`, operator, value].join(gap))).toEqual({
        call: 'len',
        placeholder: name.toUpperCase(),
        path: '.a[0]',
        operator,
        value,
      });
      expect(translate(`[${name}]${noise} ${operator} ${noise}`).expect).toBeInstanceOf(Array);
    }),
    SEEDED,
  );
});

test('a status passes in kogut exactly when it passed in Gatus, unless a condition is reported', () => {
  const status = fc.integer({ min: 195, max: 210 });
  const conditions = fc.array(fc.tuple(operator, status, fc.boolean()), { maxLength: 3 });
  fc.assert(
    fc.property(conditions, status, (conditions, seen) => {
      const { expect: carried, changes } = translate(
        ...conditions.map(([op, limit, isFlipped]) =>
          isFlipped ? `${limit} ${op} [STATUS]` : `[STATUS] ${op} ${limit}`,
        ),
      );
      fc.pre(changes.length === 0);
      expect(parseStatusPattern(carried[0].status).some(([from, to]) => seen >= from && seen <= to)).toBe(
        conditions.every(([op, limit, isFlipped]) =>
          isFlipped ? HOLDS[op](limit, seen) : HOLDS[op](seen, limit),
        ),
      );
    }),
    SEEDED,
  );
});

test('a number in the body meets the same limits', () => {
  const half = fc.integer({ min: -6, max: 6 }).map((count) => count / 2);
  fc.assert(
    fc.property(operator, half, half, (op, limit, seen) => {
      fc.pre(op !== '!=');
      const assertion = translate(`[BODY].n ${op} ${limit}`).expect[1];
      expect(unmetComparison(seen, assertion, String) === null).toBe(HOLDS[op](seen, limit));
    }),
    SEEDED,
  );
});
