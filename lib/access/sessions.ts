import { eq } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { clientOf } from '@/lib/platform/http/client-address';
import type { Caller } from '@/lib/platform/operations/caller';
import { hashToken, newToken } from '@/lib/platform/secrets';
import { adapter } from './adapter';
import { isUseNews } from './last-use';
import { sessions } from './schema';
import { SESSION_MS, setSessionCookie } from './session-cookie';

export async function startSession(userId: string, responseHeaders: Headers): Promise<void> {
  const sessionToken = newToken('');
  await adapter().createSession({ sessionToken, userId, expires: new Date(now() + SESSION_MS) });
  await setSessionCookie(responseHeaders, sessionToken);
}

const LONGEST_USER_AGENT = 300;

async function recordUse(sessionHash: string, request: Request): Promise<void> {
  const { address } = await clientOf(request);
  const userAgent = request.headers.get('user-agent')?.slice(0, LONGEST_USER_AGENT) ?? null;
  await db()
    .update(sessions)
    .set({ lastSeenAt: now(), address, userAgent })
    .where(eq(sessions.sessionToken, sessionHash));
}

export async function findSessionCaller(sessionToken: string, request: Request): Promise<Caller | null> {
  const found = await adapter().getSessionAndUser(sessionToken);
  if (!found) return null;
  const sessionHash = hashToken(sessionToken);
  // The adapter selects the whole row but types only the columns that it knows.
  const { lastSeenAt } = found.session as typeof sessions.$inferSelect;
  if (isUseNews(lastSeenAt)) await recordUse(sessionHash, request);
  const { id, email, role, projectIds } = found.user;
  return { kind: 'session', id, name: email, role, projectIds, sessionHash };
}
