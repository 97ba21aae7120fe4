import { sql } from 'drizzle-orm';
import { doublePrecision, index, integer, jsonb, pgTable, text, uniqueIndex } from 'drizzle-orm/pg-core';
import { projectColumn } from '@/lib/access/schema';
import { configurable, instant } from '@/lib/platform/database/columns';
import type { Status } from '@/lib/platform/fields';
import { services } from '@/lib/services/schema';
import type { CheckExpiry } from './contracts';

export const checks = pgTable(
  'checks',
  {
    id: text().primaryKey(),
    /** A compact key for the tables that have a row per check and period. */
    serial: integer().generatedAlwaysAsIdentity().unique(),
    projectId: projectColumn(),
    serviceId: text()
      .notNull()
      .references(() => services.id, { onDelete: 'cascade' }),
    name: text().notNull(),
    kind: text().notNull(),
    /** As a viewer may see it. */
    target: text(),
    everyMs: integer(),
    /** The whole definition, encrypted. */
    sealedInput: text().notNull(),
    status: text().$type<Status>().notNull(),
    statusSince: instant().notNull(),
    lastDetail: text(),
    lastValue: doublePrecision(),
    expiry: jsonb().$type<CheckExpiry>(),
    ...configurable(),
  },
  (table) => [
    uniqueIndex()
      .on(table.serviceId, table.name)
      .where(sql`archived_at is null`),
    index().on(table.projectId),
  ],
);
