import { doublePrecision, index, integer, jsonb, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { instant } from '@/lib/platform/database/columns';
import type { Listener } from '../frames/fields';
import { hosts } from '../schema';

export const hostColumn = () =>
  text()
    .notNull()
    .references(() => hosts.id, { onDelete: 'cascade' });

/** The newest list from each host. */
export const hostListeners = pgTable('host_listeners', {
  hostId: hostColumn().primaryKey(),
  seenAt: instant().notNull(),
  listeners: jsonb().$type<Listener[]>().notNull(),
});

/** Apart from `service_edges`, along which alerts are grouped: talking to a service is not depending on it. */
export const hostConnections = pgTable(
  'host_connections',
  {
    hostId: hostColumn(),
    /** `host`, with an empty name, when the owner is not known. */
    kind: text().$type<'container' | 'unit' | 'process' | 'host'>().notNull(),
    name: text().notNull(),
    address: text().notNull(),
    port: integer().notNull(),
    count: integer().notNull(),
    rttMs: doublePrecision(),
    firstSeenAt: instant().notNull(),
    lastSeenAt: instant().notNull(),
  },
  ({ hostId, kind, name, address, port }) => [
    primaryKey({ columns: [hostId, kind, name, address, port] }),
    index().on(address),
  ],
);

export type Connection = typeof hostConnections.$inferSelect;
