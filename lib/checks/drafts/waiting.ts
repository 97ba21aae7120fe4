import { and, gt, inArray, isNull, lt } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { db, type Database } from '@/lib/platform/database/client';
import { DAY } from '@/lib/platform/duration';
import { drafts, type StoredDraft } from './schema';

/** For this long after it expires, a draft is known to have existed. */
const KEPT_MS = 7 * DAY;

export function findWaiting(tx: Database, projectIds: string[]): Promise<StoredDraft[]> {
  return tx
    .select()
    .from(drafts)
    .where(and(inArray(drafts.projectId, projectIds), isNull(drafts.decision), gt(drafts.expiresAt, now())))
    .orderBy(drafts.createdAt, drafts.id);
}

export async function pruneDrafts(): Promise<void> {
  await db()
    .delete(drafts)
    .where(lt(drafts.expiresAt, now() - KEPT_MS));
}
