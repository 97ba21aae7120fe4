import { index, integer, pgTable, primaryKey, text, timestamp } from 'drizzle-orm/pg-core';
import { now } from '@/lib/platform/clock';
import { configurable, instant } from '@/lib/platform/database/columns';
import { newId } from '@/lib/platform/ids';
import type { Role, Scope } from '@/lib/platform/operations/caller';

export const projects = pgTable('projects', {
  id: text().primaryKey(),
  name: text().notNull().unique(),
  ...configurable(),
});

/** The column by which a row belongs to a project. */
export const projectColumn = () =>
  text()
    .notNull()
    .references(() => projects.id, { onDelete: 'cascade' });

// Auth.js dictates the shape of the next three tables, including their times as dates.

export const users = pgTable('users', {
  id: text().primaryKey().$defaultFn(newId),
  email: text().notNull().unique(),
  name: text(),
  emailVerified: timestamp({ withTimezone: true }),
  image: text(),
  role: text().$type<Role>().notNull().default('viewer'),
  passwordHash: text(),
  /** The projects the account is limited to, or null for all. */
  projectIds: text().array(),
  createdAt: instant().notNull().$defaultFn(now),
});

const userColumn = () =>
  text()
    .notNull()
    .references(() => users.id, { onDelete: 'cascade' });

/** A person's identities at outside providers. */
export const accounts = pgTable(
  'accounts',
  {
    userId: userColumn(),
    type: text().notNull(),
    provider: text().notNull(),
    providerAccountId: text().notNull(),
    refresh_token: text(),
    access_token: text(),
    expires_at: integer(),
    token_type: text(),
    scope: text(),
    id_token: text(),
    session_state: text(),
  },
  (table) => [primaryKey({ columns: [table.provider, table.providerAccountId] })],
);

export const sessions = pgTable(
  'sessions',
  {
    sessionToken: text('token_hash').primaryKey(),
    userId: userColumn(),
    expires: timestamp({ withTimezone: true }).notNull(),
  },
  (table) => [index().on(table.userId)],
);

export const tokens = pgTable('tokens', {
  id: text().primaryKey(),
  hash: text().notNull().unique(),
  label: text().notNull(),
  scope: text().$type<Scope>().notNull(),
  /** The project it is limited to, or null for all. */
  projectId: text().references(() => projects.id, { onDelete: 'cascade' }),
  createdAt: instant().notNull(),
  lastUsedAt: instant(),
});

/** A token bucket for each address, in the database's time since every web process draws from it. */
export const signInLimits = pgTable('sign_in_limits', {
  address: text().primaryKey(),
  fullAt: timestamp({ withTimezone: true }).notNull(),
});
