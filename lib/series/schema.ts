import { bigint, index, integer, jsonb, pgTable, primaryKey, text, unique, uuid } from 'drizzle-orm/pg-core';
import { bytes, instant } from '@/lib/platform/database/columns';
import { DAY } from '@/lib/platform/duration';
import { laidOut } from '@/lib/platform/storage/layout';

/** Series that share a retention, named by its setting. */
export type Shelf = 'checkResultsMs' | 'metricsMs';
export type Labels = Record<string, string>;

const shelf = () => text().$type<Shelf>().notNull();
const arrival = () => bigint({ mode: 'number' }).primaryKey().generatedAlwaysAsIdentity();

export const series = pgTable(
  'series',
  {
    id: integer().primaryKey().generatedAlwaysAsIdentity(),
    // No foreign key: samples of a project that was just deleted must not fail their batch.
    projectId: text().notNull(),
    shelf: shelf(),
    /** Of the sorted labels, which together may be too long for an index. */
    digest: uuid().notNull(),
    labels: jsonb().$type<Labels>().notNull(),
    /** The id of the thing in kogut that the series describes and is deleted with. */
    owner: text(),
  },
  (table) => [unique().on(table.projectId, table.shelf, table.digest), index().on(table.owner)],
);

/** Samples as they arrived. `ids` has the series of each, and stays unindexed to keep appending cheap. */
export const seriesBatches = laidOut(
  pgTable('series_batches', {
    id: arrival(),
    shelf: shelf(),
    minTs: instant().notNull(),
    maxTs: instant().notNull(),
    ids: integer().array().notNull(),
    data: bytes().notNull(),
  }),
  { uncompressed: ['ids', 'data'] },
);

const chunkColumns = () => ({
  /** The start of the window that the samples lie in. */
  start: instant().notNull(),
  seriesId: integer().notNull(),
  samples: integer().notNull(),
  data: bytes().notNull(),
});

/** A few minutes of one series, until their window has ended and they are joined into one chunk. */
export const seriesPieces = pgTable(
  'series_pieces',
  { id: bigint({ mode: 'number' }).generatedAlwaysAsIdentity(), ...chunkColumns(), shelf: shelf() },
  (table) => [index().on(table.seriesId, table.start)],
);

const chunkTable = (name: string) =>
  laidOut(
    pgTable(name, chunkColumns(), (table) => [primaryKey({ columns: [table.seriesId, table.start] })]),
    { partitionBy: { column: 'start', spanMs: DAY } },
  );

export const checkChunks = chunkTable('check_chunks');
export const metricChunks = chunkTable('metric_chunks');
