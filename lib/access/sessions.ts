import { eq, lte } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { db, type Database } from '@/lib/platform/database/client';
import { announceRevocation } from '@/lib/platform/live/revocations';
import type { Caller } from '@/lib/platform/operations/caller';
import { hashToken, newToken } from '@/lib/platform/secrets';
import { adapter } from './adapter';
import { sessions } from './schema';
import { SESSION_MS, setSessionCookie } from './session-cookie';

export async function startSession(userId: string, responseHeaders: Headers): Promise<void> {
  const sessionToken = newToken('');
  await adapter().createSession({ sessionToken, userId, expires: new Date(now() + SESSION_MS) });
  await setSessionCookie(responseHeaders, sessionToken);
}

export async function findSessionCaller(sessionToken: string): Promise<Caller | null> {
  const found = await adapter().getSessionAndUser(sessionToken);
  if (!found) return null;
  const { id, email, role, projectIds } = found.user;
  return { kind: 'session', id, name: email, role, projectIds, sessionHash: hashToken(sessionToken) };
}

export async function endSession(tx: Database, userId: string, sessionHash: string): Promise<void> {
  await tx.delete(sessions).where(eq(sessions.sessionToken, sessionHash));
  await announceRevocation(tx, userId);
}

export async function endSessionsOf(tx: Database, userId: string): Promise<void> {
  await tx.delete(sessions).where(eq(sessions.userId, userId));
  await announceRevocation(tx, userId);
}

export async function pruneSessions(): Promise<void> {
  await db()
    .delete(sessions)
    .where(lte(sessions.expires, new Date(now())));
}
