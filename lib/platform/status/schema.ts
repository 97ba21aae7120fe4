import { doublePrecision, jsonb, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';

/** kogut's own counters, summed over every process that ever ran. */
export const counterTotals = pgTable(
  'counter_totals',
  {
    name: text().notNull(),
    labels: jsonb().$type<Record<string, string>>().notNull(),
    help: text().notNull(),
    value: doublePrecision().notNull(),
  },
  (table) => [primaryKey({ columns: [table.name, table.labels] })],
);
