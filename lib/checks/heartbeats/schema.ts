import { bigint, index, jsonb, pgTable, primaryKey, text, timestamp, uniqueIndex } from 'drizzle-orm/pg-core';
import { instant } from '@/lib/platform/database/columns';
import { checks } from '../schema';
import type { Pulse } from './pulse';

const checkColumn = () =>
  text()
    .notNull()
    .references(() => checks.id, { onDelete: 'cascade' });

export const pingTokens = pgTable(
  'ping_tokens',
  {
    hash: text().notNull(),
    source: text().$type<'file' | 'panel'>().notNull(),
    checkId: checkColumn(),
  },
  (table) => [
    primaryKey({ columns: [table.hash, table.source] }),
    uniqueIndex().on(table.checkId, table.source),
  ],
);

const queueColumns = () => ({
  id: bigint({ mode: 'number' }).primaryKey().generatedAlwaysAsIdentity(),
  /** A JSON array. */
  entries: text().notNull(),
});

/** Pings that no worker has read yet: a row for each commit of the batch writer. */
export const pingQueue = pgTable('ping_queue', queueColumns());

/** The runs that pings and deadlines made, until they are in the checks' history. */
export const heartbeatRunQueue = pgTable('heartbeat_run_queue', queueColumns());

/** Written by workers only. Apart from `checks`, whose wide rows would make every ping dear. */
export const heartbeats = pgTable(
  'heartbeats',
  {
    checkId: checkColumn().primaryKey(),
    /** When a worker must look at it next. Null while it is not watched. */
    dueAt: instant(),
    pulse: jsonb().$type<Pulse>().notNull(),
  },
  (table) => [index().on(table.dueAt)],
);

/** When any web process, and any worker, last attended to pings. Times are the database's. */
export const pingAttendance = pgTable('ping_attendance', {
  part: text().$type<'web' | 'worker'>().primaryKey(),
  seenAt: timestamp({ withTimezone: true }).notNull(),
});

/** Times in which a ping may have found kogut off. */
export const downtimes = pgTable('downtimes', { since: instant().notNull(), until: instant().notNull() });
