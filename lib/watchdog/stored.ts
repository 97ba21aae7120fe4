import { and, desc, eq, sql } from 'drizzle-orm';
import type { Database } from '@/lib/platform/database/client';
import { publish } from '@/lib/platform/live/events';
import { invalidate } from '@/lib/platform/live/invalidate';
import { seal, unseal } from '@/lib/platform/secrets';
import { watchdogs } from './schema';

export const WATCHDOGS_TOPIC = 'watchdogs';

export type Watchdog = typeof watchdogs.$inferSelect;
export type Kind = Watchdog['kind'];
type Slot = Pick<Watchdog, 'kind' | 'source'>;

export interface Target {
  url: string;
  token?: string;
}

export const targetOf = (watchdog: Watchdog) => unseal(watchdog.sealedTarget) as Target;
const inSlot = ({ kind, source }: Slot) => and(eq(watchdogs.kind, kind), eq(watchdogs.source, source));

export function watchdogsInForce(database: Database): Promise<Watchdog[]> {
  return database
    .selectDistinctOn([watchdogs.kind])
    .from(watchdogs)
    .orderBy(watchdogs.kind, desc(eq(watchdogs.source, 'file')));
}

/** Sets a target, whose first call is due at once, or with null removes it. */
export async function storeTarget(tx: Database, slot: Slot, target: Target | null): Promise<void> {
  if (target) {
    const [before] = await tx.select().from(watchdogs).where(inSlot(slot));
    const lastSentAt = before && targetOf(before).url === target.url ? before.lastSentAt : null;
    const columns = { sealedTarget: seal(target), nextCallAt: sql`now()`, lastSentAt };
    await tx
      .insert(watchdogs)
      .values({ ...slot, ...columns })
      .onConflictDoUpdate({ target: [watchdogs.kind, watchdogs.source], set: columns });
  } else await tx.delete(watchdogs).where(inSlot(slot));
  await publish(tx, WATCHDOGS_TOPIC, null);
  await invalidate(tx, null, ['watchdog']);
}
