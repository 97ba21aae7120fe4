import { jsonb, pgTable, text, timestamp } from 'drizzle-orm/pg-core';

/** Running workers. Times are the database's, since workers' clocks may differ. */
export const workers = pgTable('workers', {
  id: text().primaryKey(),
  seenAt: timestamp({ withTimezone: true }).notNull().defaultNow(),
  /** Of the kernel that it runs on; null where that is not Linux. */
  bootId: text(),
  /** Its prom-client registry as JSON, for `/metrics` on any web process. */
  metrics: jsonb().notNull().default([]),
});

/** What web has asked a worker to do while a request waits. */
export const workerCalls = pgTable('worker_calls', {
  id: text().primaryKey(),
  name: text().notNull(),
  sealedInput: text().notNull(),
  claimedBy: text(),
  sealedAnswer: text(),
  expiresAt: timestamp({ withTimezone: true }).notNull(),
});
