import { integer, pgTable, primaryKey, text, unique, uuid } from 'drizzle-orm/pg-core';
import { bytes, instant } from '@/lib/platform/database/columns';
import { bucketColumns, queueTable } from '../tiers/columns';

export const vitalReports = queueTable('vital_reports');

export const vitalPaths = pgTable(
  'vital_paths',
  {
    id: integer().primaryKey().generatedAlwaysAsIdentity(),
    siteId: integer().notNull(),
    /** Of the path, which may be too long for an index. */
    digest: uuid().notNull(),
    path: text().notNull(),
    lastDay: instant().notNull(),
  },
  (table) => [unique().on(table.siteId, table.digest)],
);

const measuredColumns = () => ({ ...bucketColumns(), device: text().notNull(), measures: bytes().notNull() });

export const vitalTotals = pgTable(
  'vital_totals',
  { ...measuredColumns(), pageCounts: bytes().notNull() },
  (table) => [primaryKey({ columns: [table.siteId, table.span, table.start, table.device] })],
);

export const vitalPages = pgTable(
  'vital_pages',
  { ...measuredColumns(), pathId: integer().notNull() },
  (table) => [primaryKey({ columns: [table.siteId, table.span, table.start, table.pathId, table.device] })],
);
