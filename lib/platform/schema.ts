import { jsonb, pgTable, text } from 'drizzle-orm/pg-core';

export const settings = pgTable('settings', {
  key: text().primaryKey(),
  /** Wrapped as `{ value }`, so that null and plain text survive. */
  content: jsonb().$type<{ value: unknown }>().notNull(),
});
