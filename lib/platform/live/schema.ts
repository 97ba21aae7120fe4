import { sql } from 'drizzle-orm';
import { index, pgTable, text, timestamp } from 'drizzle-orm/pg-core';
import { transactionId } from '../database/columns';

/** Short-lived notices between processes. */
export const events = pgTable(
  'events',
  {
    xid: transactionId()
      .notNull()
      .default(sql`pg_current_xact_id()`),
    topic: text().notNull(),
    projectId: text(),
    keys: text().array().notNull(),
    createdAt: timestamp({ withTimezone: true }).notNull().defaultNow(),
  },
  (table) => [index().on(table.xid)],
);
