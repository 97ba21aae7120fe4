import { index, pgTable, text } from 'drizzle-orm/pg-core';
import { configurable, instant } from '@/lib/platform/database/columns';
import type { Role } from '@/lib/platform/operations/caller';

export const serviceAccounts = pgTable('service_accounts', {
  id: text().primaryKey(),
  name: text().notNull().unique(),
  role: text().$type<Role>().notNull(),
  /** The projects the account is limited to, or null for all. */
  projectIds: text().array(),
  ...configurable(),
});

export const serviceKeys = pgTable(
  'service_keys',
  {
    id: text().primaryKey(),
    accountId: text()
      .notNull()
      .references(() => serviceAccounts.id, { onDelete: 'cascade' }),
    hash: text().notNull().unique(),
    description: text(),
    createdAt: instant().notNull(),
    lastUsedAt: instant(),
  },
  (table) => [index().on(table.accountId)],
);
