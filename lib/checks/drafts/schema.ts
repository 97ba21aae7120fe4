import { index, pgTable, text } from 'drizzle-orm/pg-core';
import { projectColumn } from '@/lib/access/schema';
import { instant } from '@/lib/platform/database/columns';

/** Checks that an agent has proposed. Nothing but a decision reads them, so none of them runs. */
export const drafts = pgTable(
  'check_drafts',
  {
    id: text().primaryKey(),
    projectId: projectColumn(),
    name: text().notNull(),
    /** The whole check body, encrypted. */
    sealedInput: text().notNull(),
    proposedBy: text().notNull(),
    createdAt: instant().notNull(),
    expiresAt: instant().notNull(),
    decision: text().$type<'approved' | 'rejected'>(),
  },
  (table) => [index().on(table.projectId, table.expiresAt)],
);

export type StoredDraft = typeof drafts.$inferSelect;
