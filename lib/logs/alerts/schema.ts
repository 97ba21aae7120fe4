import { boolean, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { projectColumn } from '@/lib/access/schema';
import { instant } from '@/lib/platform/database/columns';

/** The warnings of the last day, open or not. */
export const logWarnings = pgTable(
  'log_warnings',
  {
    projectId: projectColumn(),
    serviceId: text().notNull(),
    patternId: text().notNull(),
    raisedAt: instant().notNull(),
    detail: text().notNull(),
    open: boolean().notNull(),
  },
  (table) => [primaryKey({ columns: [table.serviceId, table.patternId] })],
);
