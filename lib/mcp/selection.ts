import { and, eq, lt } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { DAY } from '@/lib/platform/duration';
import { mcpSelections } from './schema';

const KEPT_UNUSED = 30 * DAY;

export interface Seat {
  credential: string;
  session: string;
}

export async function saveSelection(seat: Seat, chosenId: string): Promise<void> {
  const choice = { chosenId, usedAt: now() };
  await db()
    .insert(mcpSelections)
    .values({ ...seat, ...choice })
    .onConflictDoUpdate({ target: [mcpSelections.credential, mcpSelections.session], set: choice });
}

export async function readSelection({ credential, session }: Seat): Promise<string | undefined> {
  const ofSeat = and(eq(mcpSelections.credential, credential), eq(mcpSelections.session, session));
  const [row] = await db().select().from(mcpSelections).where(ofSeat);
  if (row && row.usedAt < now() - DAY) await db().update(mcpSelections).set({ usedAt: now() }).where(ofSeat);
  return row?.chosenId;
}

export async function pruneSelections(): Promise<void> {
  await db()
    .delete(mcpSelections)
    .where(lt(mcpSelections.usedAt, now() - KEPT_UNUSED));
}
