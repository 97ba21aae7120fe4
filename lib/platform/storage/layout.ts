import type { PgTable } from 'drizzle-orm/pg-core';

/** What Drizzle cannot say about a table. `scripts/generate-migration.ts` adds it to the migration. */
interface Layout {
  /** A column of milliseconds, and how much of it one partition holds. A released span never changes. */
  partitionBy?: { column: string; spanMs: number };
  /** Columns that SQL reads in slices, which compression would prevent. */
  uncompressed?: string[];
}

const layouts = new WeakMap<object, Layout>();

export function laidOut<Table extends PgTable>(table: Table, layout: Layout): Table {
  layouts.set(table, layout);
  return table;
}

export function layoutOf(table: PgTable): Layout {
  return layouts.get(table) ?? {};
}
