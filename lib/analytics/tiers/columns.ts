import { bigint, integer, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { instant } from '@/lib/platform/database/columns';

export const bucketColumns = () => ({
  siteId: integer().notNull(),
  span: integer().notNull(),
  start: instant().notNull(),
});

/** Reports as JSON, until they are folded. */
export const queueTable = (name: string) =>
  pgTable(
    name,
    {
      siteId: integer().notNull(),
      id: bigint({ mode: 'number' }).generatedAlwaysAsIdentity(),
      report: text().notNull(),
    },
    (table) => [primaryKey({ columns: [table.siteId, table.id] })],
  );
