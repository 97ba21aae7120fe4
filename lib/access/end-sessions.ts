import { and, eq, lte, ne, type SQL } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { db, type Database } from '@/lib/platform/database/client';
import { announceRevocation } from '@/lib/platform/live/revocations';
import { sessions } from './schema';

async function endWhere(tx: Database, condition: SQL | undefined): Promise<void> {
  const [ended] = await tx.delete(sessions).where(condition).returning({ userId: sessions.userId });
  if (ended) await announceRevocation(tx, ended.userId);
}

export function endSession(tx: Database, sessionHash: string): Promise<void> {
  return endWhere(tx, eq(sessions.sessionToken, sessionHash));
}

export function endSessionsOf(tx: Database, userId: string, keptHash: string | null = null): Promise<void> {
  return endWhere(
    tx,
    and(eq(sessions.userId, userId), keptHash ? ne(sessions.sessionToken, keptHash) : undefined),
  );
}

export async function pruneSessions(): Promise<void> {
  const expired = lte(sessions.expires, new Date(now()));
  await db().delete(sessions).where(expired);
}
