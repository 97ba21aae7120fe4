import { sql } from 'drizzle-orm';
import {
  bigint,
  boolean,
  doublePrecision,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  timestamp,
  uniqueIndex,
} from 'drizzle-orm/pg-core';
import { projectColumn } from '@/lib/access/schema';
import { configurable, instant } from '@/lib/platform/database/columns';
import type { Status } from '@/lib/platform/fields';
import { services } from '@/lib/services/schema';
import type { CheckState, StateChange } from './state';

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
    /** Its `id` in kogut.toml. */
    fileId: text(),
    kind: text().notNull(),
    /** As a viewer may see it. */
    target: text(),
    everyMs: bigint({ mode: 'number' }),
    /** The host of its project that runs it. Null when workers do. */
    hostName: text(),
    /** When its host was asked for a fresh look that has not come yet. */
    recheckAt: instant(),
    /** The whole definition, encrypted. */
    sealedInput: text().notNull(),
    /** Grows with each change of the definition. A result of another revision is dropped. */
    revision: integer().notNull().default(1),
    status: text().$type<Status>().notNull(),
    statusSince: instant().notNull(),
    known: text().$type<NonNullable<CheckState['known']>>(),
    cutOff: boolean().notNull().default(false),
    away: jsonb().$type<NonNullable<CheckState['away']>>(),
    ranAt: instant(),
    lastDetail: text(),
    lastValue: doublePrecision(),
    timings: jsonb().$type<NonNullable<CheckState['timings']>>(),
    expiry: jsonb().$type<NonNullable<CheckState['expiry']>>(),
    expiring: boolean().notNull().default(false),
    ...configurable(),
  },
  (table) => [
    uniqueIndex()
      .on(table.serviceId, table.name)
      .where(sql`archived_at is null`),
    index().on(table.projectId),
    index()
      .on(table.hostName)
      .where(sql`host_name is not null`),
  ],
);

export type Check = typeof checks.$inferSelect;

export const checkChanges = pgTable(
  'check_changes',
  {
    projectId: projectColumn(),
    checkId: text()
      .notNull()
      .references(() => checks.id, { onDelete: 'cascade' }),
    ts: instant().notNull(),
    subject: text().$type<StateChange['subject']>().notNull(),
    status: text().$type<Status>().notNull(),
    title: text().notNull(),
    detail: text(),
  },
  (table) => [primaryKey({ columns: [table.checkId, table.ts, table.subject, table.status] })],
);

/** Which shards of the checks each worker runs. Times are the database's, since workers' clocks may differ. */
export const checkLeases = pgTable('check_leases', {
  workerId: text().primaryKey(),
  shards: integer().array().notNull(),
  expiresAt: timestamp({ withTimezone: true }).notNull(),
});
