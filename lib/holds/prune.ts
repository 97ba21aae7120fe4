import { and, eq, lt, or } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { DAY } from '@/lib/platform/duration';
import { HOLD_KINDS } from './input';
import { holds } from './schema';

/** Maintenance explains the gaps in a year's uptime. */
const KEPT_MS = { silence: 30 * DAY, maintenance: 400 * DAY };

export async function pruneHolds(): Promise<void> {
  const old = HOLD_KINDS.map((kind) => and(eq(holds.kind, kind), lt(holds.overBy, now() - KEPT_MS[kind])));
  await db()
    .delete(holds)
    .where(or(...old));
}
