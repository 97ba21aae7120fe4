import { lt } from 'drizzle-orm';
import { auditEntries } from '@/lib/access/schema';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { DAY } from '@/lib/platform/duration';

const KEPT_MS = 400 * DAY;

export async function pruneAudit(): Promise<void> {
  await db()
    .delete(auditEntries)
    .where(lt(auditEntries.at, now() - KEPT_MS));
}
