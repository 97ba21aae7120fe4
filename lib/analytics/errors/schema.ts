import { sql } from 'drizzle-orm';
import { bigint, boolean, index, integer, pgTable, primaryKey, text, unique } from 'drizzle-orm/pg-core';
import { projectColumn } from '@/lib/access/schema';
import { instant } from '@/lib/platform/database/columns';
import { bucketColumns, queueTable } from '../tiers/columns';

export const errorReports = queueTable('error_reports');

/** The text is that of the latest report. */
export const errorGroups = pgTable(
  'error_groups',
  {
    id: text().primaryKey(),
    siteId: integer().notNull(),
    message: text().notNull(),
    place: text(),
    stack: text(),
    firstSeen: instant().notNull(),
    lastSeen: instant().notNull(),
    visitors: integer().notNull().default(0),
  },
  (table) => [index().on(table.siteId), index().on(table.firstSeen)],
);

export const errorOccurrences = pgTable(
  'error_occurrences',
  { groupId: text().notNull(), ts: instant().notNull(), path: text().notNull(), browser: text() },
  (table) => [index().on(table.groupId, table.ts)],
);

/** The minutes in which one visitor met one error. */
export const errorVisitors = pgTable(
  'error_visitors',
  {
    siteId: integer().notNull(),
    groupId: text().notNull(),
    /** Null once expired, in a row that stays because it crosses a UTC midnight. */
    visitor: bigint({ mode: 'number' }),
    firstAt: instant().notNull(),
    lastAt: instant().notNull(),
    minutes: instant().array().notNull(),
  },
  (table) => [
    unique().on(table.groupId, table.visitor),
    index()
      .on(table.siteId, table.firstAt, table.lastAt)
      .where(sql`last_at > first_at`),
  ],
);

export const errorCounts = pgTable(
  'error_counts',
  {
    ...bucketColumns(),
    groupId: text().notNull(),
    count: integer().notNull(),
    /** Visitors who first met the error in this bucket. Unlike distinct visitors, these add up. */
    newcomers: integer().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.siteId, table.span, table.start, table.groupId] }),
    index().on(table.groupId),
  ],
);

/** The warnings of the last day, open or not. */
export const errorWarnings = pgTable('error_warnings', {
  groupId: text().primaryKey(),
  siteId: integer().notNull(),
  projectId: projectColumn(),
  raisedAt: instant().notNull(),
  detail: text().notNull(),
  open: boolean().notNull(),
});
