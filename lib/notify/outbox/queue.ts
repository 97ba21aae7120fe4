import { and, eq, gt } from 'drizzle-orm';
import type { Fragment } from 'postgres';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { publish } from '@/lib/platform/live/events';
import { outbox } from '../schema';
import { paces } from './schema';

export const OUTBOX_TOPIC = 'outbox';

/** Sends at once to one destination. Lanes share nothing, so a long bulk queue never delays an alert. */
export const LANE_WIDTHS = { urgent: 4, bulk: 2 };

export interface Outgoing {
  projectId: string;
  /** The name of the `OutboxHandler` that writes and sends it. */
  handler: string;
  lane: keyof typeof LANE_WIDTHS;
  /** What receives it, such as a channel's id. A failing destination holds up only its own messages. */
  destination: string;
  /** Messages with the same subject and destination are delivered in order. */
  subject: string;
  payload: unknown;
  notBefore: number;
  /** Of the messages that are due, lower ranks go first. */
  rank?: number;
}

export async function enqueue(tx: Database, messages: Outgoing[]): Promise<void> {
  if (messages.length === 0) return;
  const ranked = messages.map((message) => ({ rank: 0, ...message }));
  await tx.$client`
    insert into outbox (project_id, handler, lane, destination, subject, payload, not_before, rank)
    select * from json_to_recordset(${JSON.stringify(ranked)}::json) as given (
      "projectId" text, handler text, lane text, destination text, subject text, payload jsonb, "notBefore" bigint,
      rank int
    )`;
  await publish(tx, OUTBOX_TOPIC, null);
}

/** Queues a message for each row of a query with the columns `subject` and `payload`, in one statement. */
export async function enqueueSelected(
  tx: Database,
  { projectId, handler, lane, destination, notBefore }: Omit<Outgoing, 'subject' | 'payload' | 'rank'>,
  rows: Fragment,
): Promise<void> {
  await tx.$client`
    insert into outbox (project_id, handler, lane, destination, subject, payload, not_before)
    select ${projectId}, ${handler}, ${lane}, ${destination}, subject, payload, ${notBefore}::bigint
    from (${rows}) given`;
  await publish(tx, OUTBOX_TOPIC, null);
}

export async function discardEntries(database: Database, ids: number[]): Promise<void> {
  if (ids.length > 0) await database.$client`delete from outbox where id = any(${ids}::bigint[])`;
}

/** Lets the messages that were queued to wait until `heldUntil` go now, or when their digest does. */
export async function releaseEarly(tx: Database, subject: string, heldUntil: number): Promise<void> {
  const time = now();
  if (heldUntil <= time) return;
  const { count } = await tx.$client`
    update outbox set not_before = least(not_before, greatest(
      ${time}::bigint, (select gathers_until from outbox_paces where destination = outbox.destination)
    ))
    where id in (
      select id from outbox where subject = ${subject} and not_before = ${heldUntil}::bigint and failures = 0
      for update skip locked
    )`;
  if (count > 0) await publish(tx, OUTBOX_TOPIC, null);
}

// Call the two below before writing to the destination's own row: a delivery locks in that order.

/** Ends the backoff of a destination that was just fixed. */
export async function retryWaiting(tx: Database, destination: string): Promise<void> {
  await tx
    .update(outbox)
    .set({ notBefore: now(), failures: 0, failingSince: null, restUntil: null })
    .where(and(eq(outbox.destination, destination), gt(outbox.failures, 0)));
  await publish(tx, OUTBOX_TOPIC, null);
}

export async function discardWaiting(tx: Database, destination: string): Promise<void> {
  await tx.delete(outbox).where(eq(outbox.destination, destination));
  await tx.delete(paces).where(eq(paces.destination, destination));
}
