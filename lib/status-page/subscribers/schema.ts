import { pgTable, text } from 'drizzle-orm/pg-core';
import { instant } from '@/lib/platform/database/columns';

/** Of the whole installation, like the page. Unsubscribing deletes the row. */
export const subscribers = pgTable('subscribers', {
  id: text().primaryKey(),
  /** In lower case, with its domain in ASCII. */
  email: text().notNull().unique(),
  /** When the form last asked for it. */
  requestedAt: instant().notNull(),
  confirmedAt: instant(),
  /** What the mail server said against the last mail to it. */
  lastError: text(),
});

export type Subscriber = typeof subscribers.$inferSelect;

export const subscriptionLimits = pgTable('subscription_limits', {
  key: text().primaryKey(),
  /** When the allowance is whole again. */
  fullAt: instant().notNull(),
});
