import { boolean, index, jsonb, pgTable, primaryKey, text, unique } from 'drizzle-orm/pg-core';
import { projectColumn } from '@/lib/access/schema';
import { configurable } from '@/lib/platform/database/columns';
import type { Source } from '@/lib/platform/fields';
import type { Slo } from './contracts';

export const services = pgTable(
  'services',
  {
    id: text().primaryKey(),
    projectId: projectColumn(),
    namespace: text().notNull().default('default'),
    name: text().notNull(),
    public: boolean().notNull().default(false),
    publicName: text(),
    group: text(),
    hosts: text().array().notNull().default([]),
    repo: text(),
    slo: jsonb().$type<Slo>(),
    ...configurable(),
  },
  (table) => [unique().on(table.projectId, table.name), index().using('gin', table.hosts)],
);

const serviceColumn = () =>
  text()
    .notNull()
    .references(() => services.id, { onDelete: 'cascade' });

/** `serviceId` depends on `dependencyId`. */
export const serviceEdges = pgTable(
  'service_edges',
  {
    projectId: projectColumn(),
    serviceId: serviceColumn(),
    dependencyId: serviceColumn(),
    source: text().$type<Source>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.serviceId, table.dependencyId, table.source] }),
    index().on(table.dependencyId),
  ],
);
