import { bigint, integer, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { bytes, instant } from '@/lib/platform/database/columns';
import { DAY } from '@/lib/platform/duration';
import { laidOut } from '@/lib/platform/storage/layout';
import type { Shelf } from '../schema';

/** Chunks that have changed since they were last rolled up. */
export const seriesMarks = pgTable('series_marks', {
  id: bigint({ mode: 'number' }).primaryKey().generatedAlwaysAsIdentity(),
  shelf: text().$type<Shelf>().notNull(),
  start: instant().notNull(),
  until: instant().notNull(),
  ids: integer().array().notNull(),
});

// A column for each part of the buckets, so that a read fetches only those that it needs.
const rollupTable = (name: string, spanMs: number) =>
  laidOut(
    pgTable(
      name,
      {
        start: instant().notNull(),
        firstTs: instant().notNull(),
        lastTs: instant().notNull(),
        samples: bigint({ mode: 'number' }).notNull(),
        seriesId: integer().notNull(),
        buckets: integer().notNull(),
        tally: bytes().notNull(),
        first: bytes().notNull(),
        last: bytes().notNull(),
        sum: bytes().notNull(),
        min: bytes().notNull(),
        max: bytes().notNull(),
      },
      (table) => [primaryKey({ columns: [table.seriesId, table.start] })],
    ),
    { partitionBy: { column: 'start', spanMs } },
  );

export const seriesByHour = rollupTable('series_by_hour', 16 * DAY);
export const seriesByDay = rollupTable('series_by_day', 128 * DAY);
