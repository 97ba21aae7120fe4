import { json, pgTable, text } from 'drizzle-orm/pg-core';
import { instant } from '@/lib/platform/database/columns';
import { services } from '@/lib/services/schema';
import type { InspectedService } from './contracts';

/** What the worker last found, for projects too large to inspect within a request. */
export const serviceInspections = pgTable('service_inspections', {
  serviceId: text()
    .primaryKey()
    .references(() => services.id, { onDelete: 'cascade' }),
  inspectedAt: instant().notNull(),
  status: text().$type<InspectedService['status']>().notNull(),
  failing: json().$type<InspectedService['failing']>().notNull(),
});
