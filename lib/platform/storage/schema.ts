import { bigint, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import { bytes, instant } from '../database/columns';
import { laidOut } from './layout';

export const receipts = pgTable('receipts', {
  digest: uuid().primaryKey(),
  writtenAt: instant().notNull(),
});

/** Buckets whose rollups lack something. Only ever a minute or so long, so it needs no further index. */
export const dirtyMarks = laidOut(
  pgTable('dirty_marks', {
    id: bigint({ mode: 'number' }).primaryKey().generatedAlwaysAsIdentity(),
    signal: text().notNull(),
    bucket: instant().notNull(),
    data: bytes().notNull(),
  }),
  { uncompressed: ['data'] },
);
