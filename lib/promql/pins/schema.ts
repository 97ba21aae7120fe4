import { index, integer, pgTable, text } from 'drizzle-orm/pg-core';
import { projectColumn } from '@/lib/access/schema';
import type { Source } from '@/lib/platform/fields';
import { services } from '@/lib/services/schema';

export const pins = pgTable(
  'pins',
  {
    id: text().primaryKey(),
    projectId: projectColumn(),
    serviceId: text()
      .notNull()
      .references(() => services.id, { onDelete: 'cascade' }),
    title: text().notNull(),
    query: text().notNull(),
    unit: text(),
    source: text().$type<Source>().notNull(),
    /** Among the service's pins from the same source. */
    position: integer().notNull(),
  },
  (table) => [index().on(table.serviceId)],
);
