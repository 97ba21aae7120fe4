import { sql } from 'drizzle-orm';
import { bigint, index, integer, pgTable, primaryKey, smallint, text, unique } from 'drizzle-orm/pg-core';
import { projectColumn } from '@/lib/access/schema';
import { bytes, instant, transactionId } from '@/lib/platform/database/columns';
import { DAY } from '@/lib/platform/duration';
import { laidOut } from '@/lib/platform/storage/layout';

/** Lines of one project and one clock hour. */
export const logBatches = laidOut(
  pgTable(
    'log_batches',
    {
      id: bigint({ mode: 'number' }).notNull().generatedAlwaysAsIdentity(),
      // No foreign key: lines of a project that was just deleted must not fail their commit.
      projectId: text().notNull(),
      minTs: instant().notNull(),
      maxTs: instant().notNull(),
      /** The commit that brought the lines. Null once batches were merged, which is no arrival. */
      arrival: transactionId(),
      /** Set while the batch is small enough to be merged with others. */
      smallSince: instant(),
      /** The work of reading it, in ordinary lines. */
      size: integer().notNull(),
      /** A bit for each level among the lines. */
      levels: smallint().notNull(),
      /** Each service with each of its levels. */
      sources: text().array().notNull(),
      /** A hash of each trace id. */
      traces: integer().array().notNull(),
      bloom: bytes().notNull(),
      heads: bytes().notNull(),
      details: bytes().notNull(),
    },
    (table) => [
      index().on(table.projectId, table.maxTs, table.id),
      index().on(table.id),
      index()
        .on(table.arrival)
        .where(sql`arrival is not null`),
      index()
        .on(table.smallSince)
        .where(sql`small_since is not null`),
      // Every search reads the whole list of pending entries.
      index().using('gin', table.traces).with({ gin_pending_list_limit: 1024 }),
    ],
  ),
  { partitionBy: { column: 'max_ts', spanMs: DAY }, uncompressed: ['traces', 'bloom', 'heads', 'details'] },
);

export const logPatterns = pgTable(
  'log_patterns',
  {
    key: integer().primaryKey().generatedAlwaysAsIdentity(),
    projectId: projectColumn(),
    serviceId: text().notNull(),
    id: text().notNull(),
    /** Of the first line. */
    level: smallint().notNull(),
    template: text().notNull(),
    sample: text().notNull(),
    firstSeen: instant().notNull(),
    lastSeen: instant().notNull(),
    createdAt: instant().notNull(),
  },
  (table) => [unique().on(table.serviceId, table.id), index().on(table.projectId)],
);

/** The counts of one commit that rollups still lack, as columns of equal length. */
export const logMarks = laidOut(
  pgTable('log_marks', {
    projectId: text().notNull(),
    patterns: integer().array().notNull(),
    levels: smallint().array().notNull(),
    counts: integer().array().notNull(),
    /** The first and last line of each count, which lie in one minute. */
    firsts: instant().array().notNull(),
    lasts: instant().array().notNull(),
  }),
  { uncompressed: ['patterns', 'levels', 'counts', 'firsts', 'lasts'] },
);

export const logCounts = pgTable(
  'log_counts',
  {
    projectId: text().notNull(),
    stepMs: integer().notNull(),
    bucket: instant().notNull(),
    pattern: integer().notNull(),
    level: smallint().notNull(),
    count: bigint({ mode: 'number' }).notNull(),
  },
  ({ projectId, stepMs, bucket, pattern, level }) => [
    primaryKey({ name: 'log_counts_pk', columns: [projectId, stepMs, bucket, pattern, level] }),
  ],
);
