import { jsonb, pgTable, text, unique } from 'drizzle-orm/pg-core';
import { projectColumn } from '@/lib/access/schema';
import { configurable, instant } from '@/lib/platform/database/columns';
import type { HostAlerts } from './fields';
import type { Facts, Sample } from './frames/fields';
import type { Summary } from './samples/summary';

export const hosts = pgTable(
  'hosts',
  {
    id: text().primaryKey(),
    projectId: projectColumn(),
    name: text().notNull(),
    tokenHash: text().unique(),
    /** Those that were set; the others have their defaults. */
    alerts: jsonb().$type<Partial<HostAlerts>>().notNull().default({}),
    ...configurable(),
  },
  (table) => [unique().on(table.projectId, table.name)],
);

export type Host = typeof hosts.$inferSelect;

/** The newest of what each host has sent. */
export const hostReadings = pgTable('host_readings', {
  hostId: text().primaryKey(),
  sampledAt: instant(),
  sample: jsonb().$type<Sample>(),
  summary: jsonb().$type<Summary>(),
  factsAt: instant(),
  facts: jsonb().$type<Facts>(),
});
