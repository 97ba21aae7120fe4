import { pgTable, text } from 'drizzle-orm/pg-core';

/** Apart from the settings, all of which every process reads every few seconds. */
export const statusLogos = pgTable('status_logos', {
  source: text().$type<'file' | 'panel'>().primaryKey(),
  mediaType: text().notNull(),
  base64: text().notNull(),
});
