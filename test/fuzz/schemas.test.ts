import { expect, test } from 'vitest';
import { z } from 'zod';
import { TOOLS } from '@/lib/mcp/tools/registry';
import { operations } from '@/lib/root/operations';

/** Turning it into text throws, as it does for a list that is nested 10,000 deep. */
const UNPRINTABLE = { toString: 1, valueOf: 1 };

/** That value at each place of a JSON Schema in turn. */
function placings(schema) {
  const { anyOf = [], oneOf = [], items, properties = {} } = schema;
  const kind = properties.kind?.const && { kind: properties.kind.const };
  return [
    UNPRINTABLE,
    ...[...anyOf, ...oneOf].flatMap(placings),
    ...(items ? placings(items) : [UNPRINTABLE]).map((item) => [item]),
    ...Object.entries(properties).flatMap(([name, field]) =>
      placings(field).map((value) => ({ ...kind, [name]: value })),
    ),
  ];
}

test('no field of a body or a tool is taken for text before its type is checked', () => {
  const bodies = operations.map(({ contract }) => ({ name: contract.name, input: contract.body }));
  const faults = [];
  for (const { name, input } of [...bodies, ...TOOLS].filter(({ input }) => input)) {
    for (const value of placings(z.toJSONSchema(input, { io: 'input', unrepresentable: 'any' }))) {
      try {
        input.safeParse(value);
      } catch {
        faults.push(`${name}: ${JSON.stringify(value)}`);
      }
    }
  }
  expect(faults).toEqual([]);
});
