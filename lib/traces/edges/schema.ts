import { bigint, boolean, integer, pgTable, text } from 'drizzle-orm/pg-core';
import { instant } from '@/lib/platform/database/columns';

/** Traces that wait to be read for who calls whom. */
export const traceWitnesses = pgTable('trace_witnesses', {
  id: bigint({ mode: 'number' }).generatedAlwaysAsIdentity().primaryKey(),
  projectId: text().notNull(),
  traceIds: text().array().notNull(),
  /** Whether they show an endpoint or a peer for the first time, so that reads wait for them. */
  isNews: boolean().notNull(),
  attempt: integer().notNull(),
  dueAt: instant().notNull(),
});
