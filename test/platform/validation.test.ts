import { expect, test } from 'vitest';
import { z } from 'zod';
import { validate } from '@/lib/platform/validation';

test.each([
  ['must be at least 1', z.int().min(1), 0],
  ['must be at most 100', z.int().max(100), 101],
  ['must be above 0', z.number().positive(), 0],
  ['must be below 100', z.number().lt(100), 100],
  ['must have at most 2 characters', z.string().max(2), 'abc'],
  ['must have at least 1 item', z.array(z.string()).min(1), []],
  ['is too long', z.string().max(2, 'is too long'), 'abc'],
])('a value out of bounds: %s', (message, schema, input) => {
  expect(validate(schema, input).faults).toEqual([{ path: [], message }]);
});
