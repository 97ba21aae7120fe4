import { z } from 'zod';
import type { TableReader } from './table-reader';

/** A top-level table of the file. Reading, the JSON Schema and the summary of `validate` come from these. */
export interface FileTable<Value> {
  /** As the file spells it. */
  key: string;
  description: string;
  /** All that may be written, with the tables inside it. */
  schema: z.ZodType;
  /** `written` is undefined when the file lacks the table. */
  read(reader: TableReader, written: unknown): Value;
}

type About<Schema> = Pick<FileTable<unknown>, 'key' | 'description'> & { schema: Schema };

/** `[key]`, with the schema's defaults when it is absent. */
export function settingsTable<Schema extends z.ZodType>(about: About<Schema>): FileTable<z.output<Schema>> {
  const { key, schema } = about;
  return {
    ...about,
    read: (reader, written) => reader.read(schema, written ?? {}, [key]) ?? schema.parse({}),
  };
}

/** `[key]`, or null when it is absent. */
export function optionalTable<Schema extends z.ZodType>(
  about: About<Schema>,
): FileTable<z.output<Schema> | null> {
  const { key, schema } = about;
  return {
    ...about,
    read: (reader, written) => (written === undefined ? null : (reader.read(schema, written, [key]) ?? null)),
  };
}

/** One value stands for a list of one, and `[service]` for `[[service]]`. */
export function asList(written: unknown): unknown[] {
  return Array.isArray(written) ? written : written === undefined ? [] : [written];
}

/** `[[key]]`; `schema` is that of one entry. `oftenSingle` has editors take `[key]` too, as kogut always does. */
export function listTable<Entry>(
  { oftenSingle, ...about }: About<z.ZodType> & { oftenSingle?: true },
  read: (reader: TableReader, tables: unknown[]) => Entry[],
): FileTable<Entry[]> {
  return {
    ...about,
    schema: oftenSingle ? z.union([about.schema, z.array(about.schema)]) : z.array(about.schema),
    read: (reader, written) => read(reader, asList(written)),
  };
}
