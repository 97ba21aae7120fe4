import { boolean, pgTable, primaryKey, smallint, text } from 'drizzle-orm/pg-core';
import { bytes, instant } from '@/lib/platform/database/columns';

/** One list of a service's tallies in a bucket. */
export const spanRollups = pgTable(
  'span_rollups',
  {
    bucket: instant().notNull(),
    tier: smallint().notNull(),
    list: smallint().notNull(),
    ebpf: boolean().notNull(),
    projectId: text().notNull(),
    serviceId: text().notNull(),
    data: bytes().notNull(),
  },
  (table) => [
    primaryKey({
      name: 'span_rollups_pk',
      columns: [table.projectId, table.list, table.tier, table.bucket, table.serviceId, table.ebpf],
    }),
  ],
);

/** The endpoints and peers that have a tally of their own. */
export const tallyNames = pgTable(
  'span_tally_names',
  {
    serviceId: text().notNull(),
    kind: text().notNull(),
    name: text().notNull(),
    seenAt: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.serviceId, table.kind, table.name] })],
);
