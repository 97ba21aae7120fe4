import { integer, jsonb, pgTable, text } from 'drizzle-orm/pg-core';
import { projectColumn } from '@/lib/access/schema';
import { instant } from '@/lib/platform/database/columns';
import type { HostAlerts } from '../fields';
import type { Memory } from './examine';
import type { Trends } from './forecast';
import type { Silence } from './silence';

/** What the alerts remember of a host. It outlives a deleted host until those are cleared. */
export const hostWatches = pgTable('host_watches', {
  /** The host's. */
  id: text().primaryKey(),
  projectId: projectColumn(),
  silence: text().$type<Silence>(),
  /** Its silence is not counted before this. */
  excusedUntil: instant(),
  /** The time of the sample that was examined last, and the host's settings then. */
  examinedAt: instant(),
  settings: jsonb().$type<Partial<HostAlerts>>(),
  memory: jsonb().$type<Memory>(),
  trendedAt: instant(),
  trends: jsonb().$type<Trends>(),
});

/** One row. A gap between rounds shows that kogut, or its database, was away. */
export const hostRounds = pgTable('host_rounds', {
  id: integer().primaryKey(),
  latestAt: instant().notNull(),
  unbrokenSince: instant().notNull(),
});
