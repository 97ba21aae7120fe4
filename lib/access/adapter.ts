import { DrizzleAdapter } from '@auth/drizzle-adapter';
import { now } from '@/lib/platform/clock';
import { db, transaction, type Database } from '@/lib/platform/database/client';
import { hashToken } from '@/lib/platform/secrets';
import { endSession } from './end-sessions';
import { accounts, sessions, users } from './schema';

type Adapter = ReturnType<typeof DrizzleAdapter>;

export type User = typeof users.$inferSelect;

function createAdapter(database: Database) {
  const tables = { usersTable: users, accountsTable: accounts, sessionsTable: sessions };
  const plain = DrizzleAdapter(database as never, tables as never) as Required<Adapter>;
  return {
    ...plain,
    async createSession(session) {
      await plain.createSession({ ...session, sessionToken: hashToken(session.sessionToken) });
      return session;
    },
    async getSessionAndUser(sessionToken) {
      const found = await plain.getSessionAndUser(hashToken(sessionToken));
      if (!found || found.session.expires.getTime() <= now()) return null;
      // The adapter selects the whole row but types only the columns that it knows.
      const user = found.user as User;
      if (user.archivedAt !== null) return null;
      return { session: { ...found.session, sessionToken }, user };
    },
    // A session ends a fixed time after signing in, however much it is used.
    updateSession: () => null,
    deleteSession: (sessionToken) => transaction((tx) => endSession(tx, hashToken(sessionToken))),
  } satisfies Adapter;
}

const adapters = new WeakMap<Database, ReturnType<typeof createAdapter>>();

/** Auth.js's Drizzle adapter, changed to store only the SHA-256 of a session's token. */
export function adapter() {
  const pool = db();
  const known = adapters.get(pool) ?? createAdapter(pool);
  adapters.set(pool, known);
  return known;
}
