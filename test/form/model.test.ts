import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { nextPath } from '@/lib/access/next-path';
import { describeFields } from '@/components/form/fields';
import { completePicks, picksOf } from '@/components/form/row-parts';
import { readPairs, readTyped, showValue, Unreadable } from '@/components/form/typed-text';
import { errorsIn, withValueAt } from '@/components/form/values';
import { checkSchemas } from '@/lib/checks/input';
import { channelSchemas } from '@/lib/notify/input';
import { duration, line, word } from '@/lib/platform/fields';

const seeded = { seed: 2, numRuns: 300 };
const byName = (fields) => Object.fromEntries(fields.map((field) => [field.name, field]));
const http = byName(describeFields(checkSchemas[0]));
const assertion = byName(http.expect.children);

describe('fields', () => {
  test('a new kind gets its controls from its schema alone', () => {
    const fields = describeFields(
      z.strictObject({
        kind: z.literal('email'),
        smtp: line(200).meta({ title: 'Server' }),
        secret: z.string().meta({ widget: 'password' }).nullish(),
        tls: word(['implicit', 'starttls']).nullish(),
        to: z.array(line(200)),
        port: z.int().optional(),
        graceMs: duration(1, 1000).nullish().meta({ prominent: true }),
        allowPrivate: z.boolean().nullish(),
        headers: z.record(z.string(), z.string()).nullish(),
        limits: z.object({ burst: z.number() }).nullish(),
        expect: z.array(z.object({ answer: z.string().nullish() })).nullish(),
      }),
    );
    expect(fields.map(({ title, control, prominent }) => [title, control, prominent])).toEqual([
      ['Server', 'text', true],
      ['Secret', 'password', false],
      ['Tls', 'choice', false],
      ['To', 'list', true],
      ['Port', 'number', false],
      ['Grace', 'duration', true],
      ['Allow private', 'checkbox', false],
      ['Headers', 'map', false],
      ['Limits', 'group', false],
      ['Expect', 'rows', false],
    ]);
  });

  test.each([...checkSchemas, ...channelSchemas].map((schema) => [schema.shape.kind.value, schema]))(
    'every field of %s has a control',
    (_kind, schema) => {
      const names = describeFields(schema).map(({ name }) => name);
      expect(['kind', ...names].sort()).toEqual(Object.keys(schema.shape).sort());
    },
  );
});

describe('typed text', () => {
  test.each([
    [http.everyMs, ' 1m 30S ', 90_000],
    [http.everyMs, '', null],
    [http.everyMs, 'never', 0],
    [assertion.above, '99,5 %', 99.5],
    [assertion.equals, '1', 1],
    [assertion.equals, '"1"', '1'],
    [assertion.equals, 'true', true],
    [assertion.equals, 'ok', 'ok'],
    [assertion.equals, '""', ''],
    [assertion.equals, '12345678901234567890', '12345678901234567890'],
    [assertion.bodyContains, ' ok ', ' ok '],
  ])('%#: reads as meant', (field, text, value) => {
    expect(readTyped(field, text)).toEqual(value);
  });

  test.each([
    [http.everyMs, '30'],
    [assertion.above, '1,000'],
    [assertion.above, '%'],
  ])('%#: keeps what it cannot read', (field, text) => {
    const value = readTyped(field, text);
    expect(value).toBeInstanceOf(Unreadable);
    expect(showValue(field, value)).toBe(text);
  });

  test('a shown value reads back as itself', () => {
    const scalars = fc.oneof(fc.string(), fc.json(), fc.integer(), fc.boolean());
    const shown = fc.oneof(
      fc.tuple(fc.constant(assertion.equals), scalars),
      fc.tuple(fc.constant(http.everyMs), fc.nat()),
    );
    fc.assert(
      fc.property(shown, ([field, value]) => {
        expect(readTyped(field, showValue(field, value))).toBe(value);
      }),
      seeded,
    );
  });

  test('pairs skip empty rows and refuse what would lose a value', () => {
    const pair = (name, value) => ({ name, value });
    expect(readPairs([pair(' Accept ', 'a'), pair('', '')])).toEqual({ Accept: 'a' });
    expect(readPairs([pair('Accept', 'a'), pair('accept', 'b')]).message).toContain('accept');
    expect(readPairs([pair('', 'a')])).toBeInstanceOf(Unreadable);
  });
});

describe('values', () => {
  const check = {
    kind: 'http',
    name: 'a',
    service: 'a',
    target: 'http://a.test/',
    expect: [{ status: 200 }],
  };

  test('a change leaves the rest as it came', () => {
    expect(withValueAt(check, ['expect', 0, 'degraded'], true)).toEqual({
      ...check,
      expect: [{ status: 200, degraded: true }],
    });
    expect(check.expect).toEqual([{ status: 200 }]);
  });

  test('each bad field has one error, at its path', () => {
    const typed = withValueAt(check, ['expect', 0], { responseTimeBelowMs: readTyped(http.everyMs, '8') });
    expect(errorsIn(checkSchemas[0], { ...typed, everyMs: 5 })).toEqual([
      { field: 'expect.0.responseTimeBelowMs', message: expect.stringContaining('unit') },
      { field: 'everyMs', message: 'must be at least 1s' },
    ]);
  });
});

describe('assertion rows', () => {
  const fields = http.expect.children;

  test('a comparison comes and goes with its subject', () => {
    expect(picksOf(fields, {})).toEqual(['status']);
    expect(completePicks(fields, ['json'])).toEqual(['json', 'equals']);
    expect(completePicks(fields, ['bodyContains', 'above'])).toEqual(['bodyContains']);
  });

  test('a stored row shows all that it asserts', () => {
    const row = { status: '2xx', json: 'load', above: 0, below: 1, equals: null, degraded: true };
    expect(picksOf(fields, row)).toEqual(['status', 'json', 'above', 'below']);
  });
});

test('sign-in leads only to paths of this site', () => {
  expect(nextPath('/services/a%20b?range=7d')).toBe('/services/a%20b?range=7d');
  for (const other of [
    '//a.test',
    '/\\a.test',
    '/\t/a.test',
    '/.//a.test',
    'https://a.test',
    '//',
    ['/a'],
    undefined,
  ])
    expect(nextPath(other)).toBe('/');
});
