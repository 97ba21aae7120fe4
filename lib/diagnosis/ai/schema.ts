import { sql } from 'drizzle-orm';
import { boolean, index, integer, jsonb, pgTable, text } from 'drizzle-orm/pg-core';
import { projectColumn } from '@/lib/access/schema';
import type { Diagnosis } from '@/lib/incidents/cause';
import { incidents } from '@/lib/incidents/schema';
import { instant } from '@/lib/platform/database/columns';

/** Findings that were given to the model of `[ai]`, or wait to be, and what it made of them. */
export const rewordings = pgTable(
  'rewordings',
  {
    gist: text().primaryKey(),
    projectId: projectColumn(),
    /** Null for the diagnosis of a service. */
    incidentId: text().references(() => incidents.id, { onDelete: 'cascade' }),
    findings: text().notNull(),
    askedAt: instant().notNull(),
    calls: integer().notNull(),
    waiting: boolean().notNull(),
    prose: jsonb().$type<NonNullable<Diagnosis['prose']>>(),
  },
  (table) => [
    index().on(table.incidentId),
    index().on(table.projectId, table.askedAt),
    index()
      .on(table.askedAt)
      .where(sql`waiting`),
  ],
);
