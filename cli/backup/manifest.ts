import { z } from 'zod';

const table = z.object({
  name: z.string(),
  columns: z.array(z.string()),
  partitionOf: z.object({ parent: z.string(), from: z.int(), to: z.int() }).optional(),
});

/** What a backup holds. The rows of `tables` follow it, in that order. */
export const manifestSchema = z.object({
  kogut: z.string(),
  takenAt: z.iso.datetime(),
  /** The name of the last migration applied. */
  migration: z.string(),
  secretFingerprint: z.string().optional(),
  sequences: z.array(z.object({ table: z.string(), column: z.string(), value: z.string() })),
  tables: z.array(table),
});

export type Manifest = z.infer<typeof manifestSchema>;
export type Table = z.infer<typeof table>;

export const quoted = (name: string) => `"${name.replaceAll('"', '""')}"`;

/** As COPY names a table and its columns. */
export const copyTarget = ({ name, columns }: Table) => `${quoted(name)} (${columns.map(quoted).join(', ')})`;
