import { integer, pgTable, text } from 'drizzle-orm/pg-core';
import { instant } from '@/lib/platform/database/columns';

/** The destinations that take one message at a time. */
export const paces = pgTable('outbox_paces', {
  destination: text().primaryKey(),
  sentAt: instant().notNull().default(0),
  /** Nothing is sent before then. */
  nextAt: instant().notNull().default(0),
  /** How many messages have followed each other closely. */
  burst: integer().notNull().default(0),
  /** What is queued before then waits until then, to share a digest. */
  gathersUntil: instant().notNull().default(0),
});
