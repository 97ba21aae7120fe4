import { pgTable, primaryKey, text, timestamp } from 'drizzle-orm/pg-core';
import { instant } from '@/lib/platform/database/columns';

/** The file's row stands in front of the panel's, which is in force again once the file drops its own. */
export const watchdogs = pgTable(
  'watchdogs',
  {
    kind: text().$type<'edge' | 'heartbeat'>().notNull(),
    source: text().$type<'file' | 'panel'>().notNull(),
    /** The URL and the token, encrypted. It differs after every save, so it also tells versions apart. */
    sealedTarget: text().notNull(),
    nextCallAt: timestamp({ withTimezone: true }).notNull().defaultNow(),
    lastSentAt: instant(),
    lastError: text(),
    lastErrorAt: instant(),
  },
  (table) => [primaryKey({ columns: [table.kind, table.source] })],
);
