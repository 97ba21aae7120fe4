import Bowser from 'bowser';
import { and, desc, eq, gt } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { db, transaction } from '@/lib/platform/database/client';
import { notFound } from '@/lib/platform/http/problem';
import { hashToken } from '@/lib/platform/secrets';
import { endSession } from '../end-sessions';
import { sessions } from '../schema';
import { SESSION_MS } from '../session-cookie';
import type { SessionRow } from './contracts';

const idOf = (sessionHash: string) => hashToken(sessionHash).slice(0, 16);

function browserOf(userAgent: string | null): string | null {
  if (!userAgent) return null;
  const { browser, os } = Bowser.parse(userAgent);
  return [browser.name, os.name].filter(Boolean).join(' on ') || userAgent;
}

function sessionsOf(userId: string) {
  return db()
    .select()
    .from(sessions)
    .where(and(eq(sessions.userId, userId), gt(sessions.expires, new Date(now()))))
    .orderBy(desc(sessions.expires));
}

export async function listOwnSessions(userId: string, currentHash: string | null): Promise<SessionRow[]> {
  return (await sessionsOf(userId)).map(({ sessionToken, expires, lastSeenAt, address, userAgent }) => {
    const startedAt = expires.getTime() - SESSION_MS;
    return {
      id: idOf(sessionToken),
      browser: browserOf(userAgent),
      address,
      startedAt,
      lastSeenAt: lastSeenAt ?? startedAt,
      current: sessionToken === currentHash,
    };
  });
}

export async function endSessionById(userId: string, id: string): Promise<void> {
  const session = (await sessionsOf(userId)).find(({ sessionToken }) => idOf(sessionToken) === id);
  if (!session) throw notFound('sign-in');
  await transaction((tx) => endSession(tx, session.sessionToken));
}
