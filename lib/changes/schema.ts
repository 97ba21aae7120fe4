import { bigint, index, pgTable, text } from 'drizzle-orm/pg-core';
import { projectColumn } from '@/lib/access/schema';
import { instant } from '@/lib/platform/database/columns';
import { services } from '@/lib/services/schema';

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
  },
  (table) => [
    index().on(table.projectId, table.ts),
    index().on(table.serviceId, table.ts),
    index().using('gin', table.events),
    index().on(table.vercelProject),
  ],
);
