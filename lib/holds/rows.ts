import { inArray, sql } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { DAY } from '@/lib/platform/duration';
import type { Source } from '@/lib/platform/fields';
import { newId } from '@/lib/platform/ids';
import { WEEKDAYS, type HoldInput, type HoldKind } from './input';
import { holds, type Hold } from './schema';

export function columnsOf({
  scope,
  name,
  reason,
  starts,
  ends,
  repeat,
  weekdays,
  timezone,
  until,
}: HoldInput) {
  // A change of the clocks can make the last window longer than the first.
  const lastRepeatBy = until ? until + (ends - starts) + DAY : null;
  return {
    scope,
    name: name ?? null,
    reason: reason ?? null,
    starts,
    ends,
    repeat: repeat ?? null,
    weekdays: weekdays ? WEEKDAYS.filter((day) => weekdays.includes(day)) : null,
    timezone: timezone ?? null,
    until: until ?? null,
    overBy: repeat ? lastRepeatBy : ends,
  };
}

export function newHold(projectId: string, kind: HoldKind, input: HoldInput, source: Source) {
  return { ...columnsOf(input), id: newId(), projectId, kind, source, createdAt: now(), savedAt: now() };
}

export async function archiveHolds(tx: Database, ids: string[]): Promise<void> {
  await tx
    .update(holds)
    .set({ archivedAt: now(), overBy: sql`least(over_by, ${now()}::bigint)` })
    .where(inArray(holds.id, ids));
}

/** Changes a hold from now on. The maintenance that it has been so far stays on record. */
export async function reviseHold(tx: Database, hold: Hold, changes: Partial<Hold>): Promise<void> {
  if (hold.kind === 'maintenance' && hold.starts < now()) {
    const id = newId();
    await tx.insert(holds).values({ ...hold, id });
    await archiveHolds(tx, [id]);
  }
  await tx
    .update(holds)
    .set({ ...changes, savedAt: now() })
    .where(inArray(holds.id, [hold.id]));
}
