import { bigint, jsonb, pgTable, text } from 'drizzle-orm/pg-core';
import { hosts } from '@/lib/hosts/schema';
import { instant } from '@/lib/platform/database/columns';

/** What agents have said of their checks, until a worker has looked at it. */
export const hostCheckQueue = pgTable('host_check_queue', {
  id: bigint({ mode: 'number' }).primaryKey().generatedAlwaysAsIdentity(),
  hostId: text().notNull(),
  /** Nothing of its host is taken before this. */
  dueAt: instant().notNull(),
  entries: text().notNull(),
});

/** Each host's newest declaration of command checks, and those in it whose names were taken. */
export const commandDeclarations = pgTable('command_declarations', {
  hostId: text()
    .primaryKey()
    .references(() => hosts.id, { onDelete: 'cascade' }),
  declaredAt: instant().notNull(),
  conflicts: jsonb().$type<{ name: string; service: string }[]>().notNull(),
});
