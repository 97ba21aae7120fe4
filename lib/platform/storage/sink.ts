import type { PgTable } from 'drizzle-orm/pg-core';
import type { Fragment, Sql } from 'postgres';

/** How one table takes rows from the batch writer. */
export interface Sink<Row> {
  name: string;
  /** Roughly the bytes that a row holds while it waits. */
  sizeOf(row: Row): number;
  /** One INSERT for the rows of many requests. */
  insert(sql: Sql, rows: Row[]): Fragment;
  partitions?: { table: PgTable; timeOf(row: Row): number };
}

/** A request's rows for one table. */
export interface Part {
  sink: Sink<unknown>;
  rows: unknown[];
}

export function into<Row>(sink: Sink<Row>, rows: Row[]): Part {
  return { sink, rows };
}
