import { and, eq, gt, isNotNull, lt, not, sql, type SQL } from 'drizzle-orm';
import { enqueue } from '@/lib/notify/outbox/queue';
import { now } from '@/lib/platform/clock';
import { db, transaction, type Database } from '@/lib/platform/database/client';
import { HOUR } from '@/lib/platform/duration';
import { Problem } from '@/lib/platform/http/problem';
import { newId } from '@/lib/platform/ids';
import { invalidate } from '@/lib/platform/live/invalidate';
import { inboxOf } from './address';
import { regainSeconds, spend } from './limits';
import { SUBSCRIBER_MAIL } from './queued';
import { subscribers, subscriptionLimits, type Subscriber } from './schema';

export const CONFIRM_WITHIN_HOURS = 48;

/** Confirmed, or still in time to confirm. */
export const isCurrent = () =>
  sql`(${isNotNull(subscribers.confirmedAt)} or ${gt(subscribers.requestedAt, now() - CONFIRM_WITHIN_HOURS * HOUR)})`;

export const announceSubscribers = (tx: Database) => invalidate(tx, null, ['subscribers']);

export async function findSubscriber(id: string): Promise<Subscriber | undefined> {
  const [subscriber] = await db()
    .select()
    .from(subscribers)
    .where(and(eq(subscribers.id, id), isCurrent()));
  return subscriber;
}

/**
 * Runs the same statements for a subscribed address as for a new one, so that its time tells nothing. The worker
 * drops the mail to one that has confirmed.
 */
export function requestSubscription(email: string, client: string, projectId: string): Promise<void> {
  return transaction(async (tx) => {
    for (const [kind, who] of [
      ['client', client],
      ['everyone', ''],
    ] as const) {
      if (!(await spend(tx, kind, who)))
        throw new Problem(429, 'there have been too many requests to subscribe; try again in a few minutes', {
          retryAfterSeconds: regainSeconds(kind),
        });
    }
    if (!(await spend(tx, 'inbox', inboxOf(email)))) return;
    const requestedAt = now();
    const [stored] = await tx
      .insert(subscribers)
      .values({ id: newId(), email, requestedAt })
      .onConflictDoUpdate({ target: subscribers.email, set: { requestedAt } })
      .returning({ subscriberId: subscribers.id });
    const subject = `confirmation to ${stored!.subscriberId}`;
    // Someone is waiting for it, so it goes before the updates.
    await enqueue(tx, [
      { ...SUBSCRIBER_MAIL, projectId, subject, payload: stored, notBefore: requestedAt, rank: -1 },
    ]);
    await announceSubscribers(tx);
  });
}

export function confirmSubscription(id: string): Promise<void> {
  return transaction(async (tx) => {
    await tx
      .update(subscribers)
      .set({ confirmedAt: sql`coalesce(confirmed_at, ${now()})` })
      .where(eq(subscribers.id, id));
    await announceSubscribers(tx);
  });
}

/** Whether there was one. Its queued mails are dropped when their turn comes. */
export function deleteSubscriber(which: SQL): Promise<boolean> {
  return transaction(async (tx) => {
    const { count } = await tx.delete(subscribers).where(which);
    if (count > 0) await announceSubscribers(tx);
    return count > 0;
  });
}

export async function pruneSubscriptions(): Promise<void> {
  await deleteSubscriber(not(isCurrent()));
  await db().delete(subscriptionLimits).where(lt(subscriptionLimits.fullAt, now()));
}
