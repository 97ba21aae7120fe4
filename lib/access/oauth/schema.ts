import { index, pgTable, text } from 'drizzle-orm/pg-core';
import { instant } from '@/lib/platform/database/columns';
import { users } from '../schema';

/** A program that registered itself, or the cached metadata document of one whose id is a URL. */
export const oauthClients = pgTable('oauth_clients', {
  id: text().primaryKey(),
  name: text().notNull(),
  redirectUris: text().array().notNull(),
  secretHash: text(),
  /** When it registered, or its document was fetched. */
  seenAt: instant().notNull(),
  /** When a person last allowed it. Those that nobody has allowed are soon pruned. */
  allowedAt: instant(),
});

export const oauthGrants = pgTable(
  'oauth_grants',
  {
    id: text().primaryKey(),
    userId: text()
      .notNull()
      .references(() => users.id, { onDelete: 'cascade' }),
    clientId: text()
      .notNull()
      .references(() => oauthClients.id),
    /** As the person saw it when they allowed it. */
    clientName: text().notNull(),
    redirectUri: text().notNull(),
    resource: text().notNull(),
    codeChallenge: text().notNull(),
    createdAt: instant().notNull(),
    lastUsedAt: instant(),
    /** That of its code, and then of its newest refresh token. */
    expiresAt: instant().notNull(),
  },
  (table) => [index().on(table.userId), index().on(table.clientId)],
);

export const oauthTokens = pgTable(
  'oauth_tokens',
  {
    hash: text().primaryKey(),
    grantId: text()
      .notNull()
      .references(() => oauthGrants.id, { onDelete: 'cascade' }),
    kind: text().$type<'code' | 'access' | 'refresh'>().notNull(),
    expiresAt: instant().notNull(),
    /** A spent code or refresh token stays, so that a second use is recognized. */
    spentAt: instant(),
  },
  (table) => [index().on(table.grantId)],
);
