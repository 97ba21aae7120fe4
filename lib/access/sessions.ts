import { now } from '@/lib/platform/clock';
import type { Caller } from '@/lib/platform/operations/caller';
import { hashToken, newToken } from '@/lib/platform/secrets';
import { adapter } from './adapter';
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
