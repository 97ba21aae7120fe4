import {
  bigint,
  boolean,
  index,
  integer,
  json,
  pgTable,
  primaryKey,
  text,
  timestamp,
} from 'drizzle-orm/pg-core';
import { now } from '@/lib/platform/clock';
import { configurable, instant } from '@/lib/platform/database/columns';
import type { Source } from '@/lib/platform/fields';
import { newId } from '@/lib/platform/ids';
import type { Role, Scope } from '@/lib/platform/operations/caller';

export const projects = pgTable('projects', {
  id: text().primaryKey(),
  name: text().notNull().unique(),
  /** The ids of the projects that it is a read-only view over, or null when it holds things itself. */
  members: text().array(),
  /** Its `id` in kogut.toml, which outlasts a new name. */
  fileId: text(),
  /** kogut.toml defines it or puts something in it, so only the file may rename it. */
  inFile: boolean().notNull().default(false),
  /** Set while the worker removes what it held. */
  deletedAt: instant(),
  ...configurable(),
});

/** The column by which a row belongs to a project. */
export const projectColumn = () =>
  text()
    .notNull()
    .references(() => projects.id, { onDelete: 'cascade' });

const ownership = () => ({
  source: text().$type<Source>().notNull().default('panel'),
  /** Set when it left kogut.toml. It admits nobody until it returns. */
  archivedAt: instant(),
});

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
  /** Made by a provider's or a proxy's rules, which must then go on admitting it. */
  provisioned: boolean().notNull().default(false),
  passwordInFile: boolean().notNull().default(false),
  ...ownership(),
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
    lastSeenAt: instant(),
    address: text(),
    userAgent: text(),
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
  ...ownership(),
});

/** A token bucket for each address, in the database's time since every web process draws from it. */
export const signInLimits = pgTable('sign_in_limits', {
  address: text().primaryKey(),
  fullAt: timestamp({ withTimezone: true }).notNull(),
});

/** Entries outlast their project, so they carry its name and no foreign key. */
export const auditEntries = pgTable(
  'audit_entries',
  {
    id: bigint({ mode: 'number' }).primaryKey().generatedAlwaysAsIdentity(),
    at: instant().notNull(),
    actor: text().notNull(),
    action: text().notNull(),
    text: text().notNull(),
    projectId: text(),
    project: text(),
    address: text(),
    fields: json().$type<Record<string, string>>().notNull().default({}),
  },
  (table) => [index().on(table.at), index().on(table.projectId, table.id)],
);
