import { sql } from 'drizzle-orm';
import { bigint, boolean, index, integer, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { projectColumn } from '@/lib/access/schema';
import { instant } from '@/lib/platform/database/columns';
import { services } from '@/lib/services/schema';
import type { Impact, Stage } from './fields';

/** Incidents as the public reads them. They share no text with the team's own. */
export const bulletins = pgTable(
  'bulletins',
  {
    id: text().primaryKey(),
    projectId: projectColumn(),
    automatic: boolean().notNull(),
    /** Null while it is made from the names of its public services. */
    title: text(),
    impact: text().$type<Impact>().notNull(),
    startedAt: instant().notNull(),
    resolvedAt: instant(),
    /** The worker follows its services until they stay healthy, even after a person resolved or deleted it. */
    watched: boolean().notNull(),
    healthySince: instant(),
    /** The longest that its services stayed healthy before failing again. */
    longestGapMs: integer().notNull().default(0),
    deleted: boolean().notNull().default(false),
  },
  (table) => [
    index().on(table.resolvedAt),
    index('bulletins_watched')
      .on(table.projectId)
      .where(sql`watched`),
  ],
);

export type BulletinRow = typeof bulletins.$inferSelect;

const bulletinColumn = () =>
  text()
    .notNull()
    .references(() => bulletins.id, { onDelete: 'cascade' });

export const bulletinServices = pgTable(
  'bulletin_services',
  {
    bulletinId: bulletinColumn(),
    serviceId: text()
      .notNull()
      .references(() => services.id, { onDelete: 'cascade' }),
  },
  (table) => [primaryKey({ columns: [table.bulletinId, table.serviceId] }), index().on(table.serviceId)],
);

export const bulletinUpdates = pgTable(
  'bulletin_updates',
  {
    id: text().primaryKey(),
    position: bigint({ mode: 'number' }).generatedAlwaysAsIdentity(),
    bulletinId: bulletinColumn(),
    status: text().$type<Stage>().notNull(),
    text: text().notNull(),
    at: instant().notNull(),
    editedAt: instant(),
    /** Never public. Null when the worker wrote it. */
    by: text(),
  },
  (table) => [index().on(table.bulletinId, table.position)],
);
