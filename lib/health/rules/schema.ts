import { bigint, boolean, integer, jsonb, pgTable, text, unique } from 'drizzle-orm/pg-core';
import { projectColumn } from '@/lib/access/schema';
import type { Severity } from '@/lib/incidents/contracts';
import { configurable, instant } from '@/lib/platform/database/columns';
import type { Instance } from './contracts';
import type { Timer } from './timer';

/** Which alerts a rule has set: one for each of some series, and one that counts the others. */
export interface Raised {
  series: string[];
  more: number;
  failure: boolean;
}

export const NONE_RAISED: Raised = { series: [], more: 0, failure: false };

// Nothing that an evaluation writes is indexed, so its updates stay within their page.
export const rules = pgTable(
  'rules',
  {
    id: text().primaryKey(),
    projectId: projectColumn(),
    name: text().notNull(),
    promql: text().notNull(),
    forMs: bigint({ mode: 'number' }).notNull(),
    severity: text().$type<Severity>().notNull(),
    service: text(),
    summary: text(),
    everyMs: integer(),
    paused: boolean().notNull(),
    ...configurable(),

    /** Null while it is paused or archived. */
    dueAt: instant(),
    /** The worker that is evaluating it. */
    claimedBy: text(),
    /** Moves on with each claim and each edit. Only a result of the current turn is stored. */
    turn: bigint({ mode: 'number' }).notNull().default(0),

    evaluatedAt: instant(),
    tookMs: integer().notNull().default(0),
    /** The last evaluation that succeeded. */
    seenAt: instant(),
    /** The first one after a long gap. */
    resumedAt: instant(),
    error: text(),
    failingSince: instant(),
    /** By fingerprint, for every series in breach. */
    timers: jsonb().$type<Record<string, Timer>>().notNull().default({}),
    raised: jsonb().$type<Raised>().notNull().default(NONE_RAISED),
    instances: jsonb().$type<Instance[]>().notNull().default([]),
    firing: integer().notNull().default(0),
    pending: integer().notNull().default(0),
  },
  (table) => [unique().on(table.projectId, table.name)],
);

export type Rule = typeof rules.$inferSelect;
