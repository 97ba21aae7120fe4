import { sql } from 'drizzle-orm';
import { bigint, boolean, index, integer, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { bytes, instant } from '@/lib/platform/database/columns';
import { laidOut } from '@/lib/platform/storage/layout';
import { sites } from '../sites/schema';

const siteColumn = () =>
  integer()
    .notNull()
    .references(() => sites.id, { onDelete: 'cascade' });

/** One site's hits of one commit. It has no foreign key, so that a site just deleted fails no commit. */
export const hitBatches = pgTable('hit_batches', {
  id: bigint({ mode: 'number' }).primaryKey().generatedAlwaysAsIdentity(),
  siteId: integer().notNull(),
  firstTs: instant().notNull(),
  lastTs: instant().notNull(),
  names: text().notNull(),
  data: bytes().notNull(),
});

export const trafficDays = pgTable(
  'traffic_days',
  {
    siteId: siteColumn(),
    startsAt: instant().notNull(),
    endsAt: instant().notNull(),
    firstTs: instant().notNull(),
    lastTs: instant().notNull(),
    visitors: integer().notNull(),
    visits: integer().notNull(),
    views: integer().notNull(),
    bounces: integer().notNull(),
    duration: bigint({ mode: 'number' }).notNull(),
    expired: boolean().notNull().default(false),
  },
  (table) => [primaryKey({ columns: [table.siteId, table.startsAt] })],
);

/** A day's raw columns and rollups, a row each, so that a read fetches only what it counts. */
export const trafficParts = laidOut(
  pgTable(
    'traffic_parts',
    { siteId: siteColumn(), day: instant().notNull(), part: text().notNull(), data: bytes().notNull() },
    (table) => [primaryKey({ columns: [table.siteId, table.day, table.part] })],
  ),
  { uncompressed: ['data'] },
);

/** Every text that a site's days refer to by number. */
export const trafficNames = pgTable(
  'traffic_names',
  {
    siteId: integer().notNull(),
    id: integer().notNull(),
    usedAt: instant().notNull(),
    name: text().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.siteId, table.id] }),
    // A name may be longer than an index entry.
    index('traffic_names_by_hash').on(sql`hashtextextended(${table.name}, ${table.siteId})`),
  ],
);
