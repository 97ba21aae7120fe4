import type { z } from 'zod';

export interface Fault {
  path: PropertyKey[];
  message: string;
}

const MOST_FAULTS = 20;

function describeBound(relation: string, bound: number | bigint, origin: string): string | undefined {
  if (origin === 'number' || origin === 'int') return `must be ${relation} ${bound}`;
  const unit = { string: 'character', array: 'item' }[origin];
  return unit && `must have ${relation} ${bound} ${unit}${bound === 1 ? '' : 's'}`;
}

function plainMessage(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'too_small') {
    return describeBound(issue.inclusive === false ? 'above' : 'at least', issue.minimum, issue.origin);
  }
  if (issue.code === 'too_big') {
    return describeBound(issue.inclusive === false ? 'below' : 'at most', issue.maximum, issue.origin);
  }
  if (issue.code === 'invalid_value') return `must be one of ${issue.values.map(String).join(', ')}`;
  if (issue.code !== 'invalid_type') return undefined;
  if (issue.input === undefined) return 'is required';
  const expected: Record<string, string> = {
    string: 'text',
    number: 'a number',
    int: 'a whole number',
    boolean: 'true or false',
    array: 'a list',
  };
  return `must be ${expected[issue.expected] ?? 'an object'}`;
}

/** Parses input, or says in plain words what is wrong with each field. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  mostFaults = MOST_FAULTS,
): { value: z.output<Schema>; faults?: undefined } | { faults: Fault[] } {
  const result = schema.safeParse(input, { error: plainMessage });
  if (result.success) return { value: result.data };
  const faults = result.error.issues.flatMap((issue): Fault[] =>
    issue.code === 'unrecognized_keys'
      ? issue.keys.map((key) => ({ path: [...issue.path, key], message: 'is not a known field here' }))
      : [issue],
  );
  return { faults: faults.slice(0, mostFaults).map(({ path, message }) => ({ path, message })) };
}
