import { bigint, boolean, integer, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { instant } from '@/lib/platform/database/columns';
import { sites } from '../sites/schema';

export const visitorSalts = pgTable(
  'visitor_salts',
  {
    siteId: integer()
      .notNull()
      .references(() => sites.id, { onDelete: 'cascade' }),
    /** The end of its day in the site's zone. */
    endsAt: instant().notNull(),
    salt: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.siteId, table.endsAt] })],
);

/** Where a site's latest views came from, in marks too short to tell an address by. They go with their salt. */
export const viewOrigins = pgTable(
  'view_origins',
  {
    siteId: integer().notNull(),
    id: bigint({ mode: 'number' }).generatedAlwaysAsIdentity(),
    endsAt: instant().notNull(),
    addressMark: integer().notNull(),
    /** Of the user agent and of whom the address claimed to speak for. */
    senderMark: integer().notNull(),
    forwarded: boolean().notNull(),
    /** The address itself, only when it is private and forwarded for someone. */
    proxy: text(),
  },
  (table) => [primaryKey({ columns: [table.siteId, table.id] })],
);
