import { sql } from 'drizzle-orm';
import {
  bigint,
  boolean,
  index,
  integer,
  jsonb,
  pgTable,
  text,
  timestamp,
  uniqueIndex,
  uuid,
} from 'drizzle-orm/pg-core';
import { projectColumn } from '@/lib/access/schema';
import { configurable, instant } from '@/lib/platform/database/columns';

export const channels = pgTable(
  'channels',
  {
    id: text().primaryKey(),
    projectId: projectColumn(),
    name: text().notNull(),
    kind: text().notNull(),
    /** The whole definition, encrypted: a URL can be as secret as a token. */
    sealedInput: text().notNull(),
    /** Null for all. */
    services: text().array(),
    /** The lowest that is sent. */
    severity: text().$type<'warning' | 'critical'>().notNull().default('warning'),
    afterMs: integer().notNull().default(0),
    /** Whether many incidents may share one message. */
    digests: boolean().notNull().default(false),
    lastSentAt: instant(),
    lastError: text(),
    lastErrorAt: instant(),
    ...configurable(),
  },
  (table) => [
    uniqueIndex()
      .on(table.projectId, table.name)
      .where(sql`archived_at is null`),
  ],
);

/** Messages not yet delivered. A row leaves when it is sent or given up. */
export const outbox = pgTable(
  'outbox',
  {
    id: bigint({ mode: 'number' }).primaryKey().generatedAlwaysAsIdentity(),
    messageId: uuid().notNull().defaultRandom(),
    projectId: projectColumn(),
    handler: text().notNull(),
    lane: text().notNull(),
    destination: text().notNull(),
    subject: text().notNull(),
    payload: jsonb().notNull(),
    rank: integer().notNull().default(0),
    notBefore: instant().notNull(),
    failures: integer().notNull().default(0),
    failingSince: instant(),
    /** After a failure, nothing goes to this row's destination until then. */
    restUntil: instant(),
    leasedBy: text(),
    leasedUntil: timestamp({ withTimezone: true }),
  },
  (table) => [
    index().on(table.destination, table.lane, table.rank, table.notBefore, table.id),
    index().on(table.subject, table.destination, table.id),
    index()
      .on(table.destination, table.restUntil)
      .where(sql`rest_until is not null`),
    index()
      .on(table.destination, table.leasedUntil)
      .where(sql`leased_until is not null`),
  ],
);
