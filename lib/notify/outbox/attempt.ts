import { now } from '@/lib/platform/clock';
import { transaction, type Database } from '@/lib/platform/database/client';
import { DAY, HOUR, SECOND } from '@/lib/platform/duration';
import { log } from '@/lib/platform/log';
import { asDeliveryError, type DeliveryError } from '../delivery-error';
import type { Claimed, Delivery, OutboxHandler } from './handler';

const FIRST_WAIT_MS = SECOND;
const LONGEST_WAIT_MS = 30 * SECOND;
const LONGEST_RETRY_AFTER_MS = HOUR;
/** Long enough for a receiver that broke on a Friday. */
const GIVE_UP_AFTER_MS = 3 * DAY;

interface Attempt {
  entry: Claimed;
  delivery: Delivery | null;
  error: DeliveryError | null;
}

export async function attemptDelivery(entry: Claimed, handlers: OutboxHandler[]): Promise<Attempt> {
  let delivery: Delivery | null = null;
  try {
    const handler = handlers.find(({ name }) => name === entry.handler);
    if (!handler) throw new Error(`this worker has no outbox handler named ${entry.handler}`);
    delivery = await handler.prepare(entry);
    await delivery?.send();
    return { entry, delivery, error: null };
  } catch (error) {
    return { entry, delivery, error: asDeliveryError(error) };
  }
}

async function remove(tx: Database, { id }: Claimed): Promise<boolean> {
  return (await tx.$client`delete from outbox where id = ${id}`).count > 0;
}

// The whole destination rests too, or a dead one with a long queue would be called without pause.
async function postpone(tx: Database, workerId: string, { id }: Claimed, error: DeliveryError) {
  const time = now();
  const restUntil = time + Math.min(Math.max(error.retryAfterMs, FIRST_WAIT_MS), LONGEST_RETRY_AFTER_MS);
  const restsAlone = error.isolated && error.retryAfterMs > 0;
  const postponed = await tx.$client`
    update outbox set
      not_before = coalesce(
        ${restsAlone ? restUntil : null}::bigint,
        ${time}::bigint + least(${FIRST_WAIT_MS}::int << least(failures, 10), ${LONGEST_WAIT_MS}::int)
      ),
      rest_until = ${restsAlone ? null : restUntil}::bigint,
      failures = failures + 1,
      failing_since = coalesce(failing_since, ${time}::bigint),
      leased_by = null,
      leased_until = null
    where id = ${id} and leased_by = ${workerId}`;
  return postponed.count > 0;
}

/** Removes or postpones the row, together with whatever its handler records. */
export function settleAttempt(workerId: string, { entry, delivery, error }: Attempt): Promise<void> {
  return transaction(async (tx) => {
    if (!error) {
      if (await remove(tx, entry)) await delivery?.recordSent(tx);
      return;
    }
    const first = entry.failingSince === null;
    const givenUp = error.permanent || now() - (entry.failingSince ?? now()) >= GIVE_UP_AFTER_MS;
    const wasOurs = await (givenUp ? remove(tx, entry) : postpone(tx, workerId, entry, error));
    if (!wasOurs) return;
    await delivery?.recordFailure(tx, { error, first, givenUp });
    if (first || givenUp) {
      log.warn({ destination: entry.destination, subject: entry.subject, givenUp }, 'a delivery failed');
    }
  });
}
