import { index, pgTable, text } from 'drizzle-orm/pg-core';
import { projectColumn } from '@/lib/access/schema';
import { configurable, instant } from '@/lib/platform/database/columns';
import type { HoldKind, HoldScope, Repeat, Weekday } from './input';

/** A hold that is changed or removed leaves an archived row, which says what held until then. */
export const holds = pgTable(
  'holds',
  {
    id: text().primaryKey(),
    projectId: projectColumn(),
    kind: text().$type<HoldKind>().notNull(),
    scope: text().$type<HoldScope>().notNull(),
    name: text(),
    reason: text(),
    starts: instant().notNull(),
    ends: instant().notNull(),
    repeat: text().$type<Repeat>(),
    weekdays: text().array().$type<Weekday[]>(),
    timezone: text(),
    until: instant(),
    /** The window that was open at this time was ended by hand. */
    endedAt: instant(),
    /** No window reaches past this. Null while it repeats for good. */
    overBy: instant(),
    /** Since when the row has said what it says. */
    savedAt: instant().notNull(),
    createdBy: text(),
    ...configurable(),
  },
  (table) => [index().on(table.projectId, table.overBy)],
);

export type Hold = typeof holds.$inferSelect;
