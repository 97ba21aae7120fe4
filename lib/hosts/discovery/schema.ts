import { index, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { services } from '@/lib/services/schema';
import { hostColumn } from '../connections/schema';
import type { DiscoveredItem } from './contracts';

export const dismissedItems = pgTable(
  'dismissed_items',
  { id: text().notNull(), hostId: hostColumn() },
  (table) => [primaryKey({ columns: [table.hostId, table.id] })],
);

/** Which container, unit or port a service is on a host. It counts while the service lists that host. */
export const serviceWorkloads = pgTable(
  'service_workloads',
  {
    hostId: hostColumn(),
    kind: text().$type<DiscoveredItem['kind']>().notNull(),
    name: text().notNull(),
    serviceId: text()
      .notNull()
      .references(() => services.id, { onDelete: 'cascade' }),
  },
  (table) => [primaryKey({ columns: [table.hostId, table.kind, table.name] }), index().on(table.serviceId)],
);
