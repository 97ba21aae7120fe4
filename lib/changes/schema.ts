import { sql } from 'drizzle-orm';
import { bigint, index, integer, jsonb, pgTable, text } from 'drizzle-orm/pg-core';
import { projectColumn } from '@/lib/access/schema';
import { instant } from '@/lib/platform/database/columns';
import { services } from '@/lib/services/schema';
import type { DeployVerdict, Remark } from './verdict';

/** Deploys, which have a version, and other changes. */
export const changes = pgTable(
  'changes',
  {
    id: text().primaryKey(),
    /** Orders those of one moment. */
    serial: bigint({ mode: 'number' }).generatedAlwaysAsIdentity(),
    projectId: projectColumn(),
    serviceId: text().references(() => services.id, { onDelete: 'cascade' }),
    host: text(),
    ts: instant().notNull(),
    kind: text().notNull(),
    title: text().notNull(),
    version: text(),
    url: text(),
    by: text(),
    commit: text(),
    /** The branch or tag. */
    ref: text(),
    vercelProject: text(),
    vercelDeployment: text(),
    /** The events that told of it, their senders, and the time in the latest. */
    events: text().array().notNull(),
    senders: text().array().notNull(),
    lastToldAt: instant().notNull(),
    /** Null for a change, and for a deploy that version 0.2.0 stored. */
    verdict: text().$type<DeployVerdict>(),
    reasons: jsonb().$type<Remark[]>().notNull().default([]),
    compared: jsonb().$type<Remark[]>().notNull().default([]),
    watchMs: integer(),
    /** When a worker looks at it next. Null once the verdict is final. */
    judgeAt: instant(),
  },
  (table) => [
    index().on(table.projectId, table.ts),
    index().on(table.serviceId, table.ts),
    index().using('gin', table.events),
    index().on(table.vercelProject),
    index()
      .on(table.judgeAt)
      .where(sql`judge_at is not null`),
  ],
);
