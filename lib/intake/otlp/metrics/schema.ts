import { doublePrecision, integer, pgTable } from 'drizzle-orm/pg-core';
import { instant } from '@/lib/platform/database/columns';

/** How far each series has counted that came as deltas, or was seen soon after its start. */
export const otlpCounters = pgTable('otlp_counters', {
  seriesId: integer().primaryKey(),
  /** The time of the newest point. */
  pointAt: instant().notNull(),
  /** The time of the newest sample, which may only repeat the total. */
  sampleAt: instant().notNull(),
  total: doublePrecision().notNull(),
  /** Until then the worker repeats the total, if no point comes. */
  carryUntil: instant().notNull(),
});
