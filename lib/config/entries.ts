import type { z } from 'zod';
import { DEFAULT_PROJECT_ID, projectName } from '@/lib/access/contracts';
import { byKind } from '@/lib/platform/fields';
import type { TableReader } from './table-reader';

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

/** Reports the second use of a name. */
export function uniqueness(reader: TableReader) {
  const seen = new Set<string>();
  return (identity: string[], path: PropertyKey[], message: string) => {
    const key = identity.join('\n');
    if (seen.has(key)) reader.fault(path, message);
    seen.add(key);
  };
}
