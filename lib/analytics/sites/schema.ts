import { integer, pgTable, text } from 'drizzle-orm/pg-core';
import { projectColumn } from '@/lib/access/schema';
import { configurable } from '@/lib/platform/database/columns';
import { services } from '@/lib/services/schema';

export const sites = pgTable('sites', {
  /** A small number, because every stored view carries it. */
  id: integer().primaryKey().generatedAlwaysAsIdentity(),
  projectId: projectColumn(),
  /** Unique across projects: an event names only its domain. */
  domain: text().notNull().unique(),
  serviceId: text().references(() => services.id, { onDelete: 'set null' }),
  timezone: text().notNull().default('UTC'),
  ...configurable(),
});

export type Site = typeof sites.$inferSelect;
