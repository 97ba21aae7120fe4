import type { z } from 'zod';
import { DEFAULT_PROJECT_ID, projectName } from '@/lib/access/contracts';
import { byKind } from '@/lib/platform/fields';
import { writtenValue, type TableReader } from './table-reader';

export const project = projectName.default(DEFAULT_PROJECT_ID);

/** The API's kinds, with the keys that only the file has. */
export function withKeys<Input, Extra extends z.ZodRawShape>(
  schemas: Parameters<typeof byKind>[0],
  extra: Extra,
) {
  const extended = schemas.map((schema) => schema.safeExtend(extra as z.ZodRawShape));
  return byKind(extended as unknown as typeof schemas) as z.ZodType as z.ZodType<
    Input & z.output<z.ZodObject<Extra>>
  >;
}

/** What a table with a fault calls itself, so that a name used twice is reported in the same run. */
export function namesOf(table: unknown) {
  const text = (key: string) => {
    const value = writtenValue(table, key);
    return typeof value === 'string' ? value.trim() : undefined;
  };
  return {
    project: text('project') ?? DEFAULT_PROJECT_ID,
    name: text('name'),
    id: text('id'),
    title: text('title'),
    domain: text('domain'),
    pingToken: text('ping_token'),
  };
}

/** Reports the second use of a name. An identity with an unknown part is passed over. */
export function uniqueness(reader: TableReader) {
  const seen = new Set<string>();
  return (identity: (string | undefined)[], path: PropertyKey[], message: string) => {
    if (identity.includes(undefined)) return;
    const key = identity.join('\n');
    if (seen.has(key)) reader.fault(path, message);
    seen.add(key);
  };
}
