import { lt } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { DAY } from '@/lib/platform/duration';
import { changes } from './schema';

export const KEPT_MS = 400 * DAY;

export async function pruneChanges(): Promise<void> {
  await db()
    .delete(changes)
    .where(lt(changes.ts, now() - KEPT_MS));
}
