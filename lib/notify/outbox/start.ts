import { setTimeout as pause } from 'node:timers/promises';
import { now } from '@/lib/platform/clock';
import { SECOND } from '@/lib/platform/duration';
import { subscribe } from '@/lib/platform/live/events';
import { log } from '@/lib/platform/log';
import { gauge } from '@/lib/platform/metrics';
import { startLoop, type Running } from '@/lib/platform/running';
import { attemptDelivery, settleAttempt } from './attempt';
import { claimDue, extendLeases, LEASE_MS, surveyOutbox } from './claim';
import type { Claimed, OutboxHandler } from './handler';
import { OUTBOX_TOPIC } from './queue';

const SAFETY_POLL_MS = 5 * SECOND;
const SURVEY_EVERY_MS = SECOND;
/** A receiver that hangs must not hold up a shutdown; its message goes out again later. */
const DRAIN_MS = 3 * SECOND;

const dueGauge = gauge({
  name: 'kogut_outbox_due',
  help: 'Messages that should have been delivered by now',
  aggregator: 'max',
});

export async function startOutbox(workerId: string, handlers: OutboxHandler[]): Promise<Running> {
  const inHand = new Map<number, Promise<void>>();
  let abandoned = false;
  let surveyedAt = -Infinity;
  let timer: NodeJS.Timeout | undefined;
  let lateSurvey: NodeJS.Timeout | undefined;

  async function deliver(entry: Claimed) {
    try {
      const attempt = await attemptDelivery(entry, handlers);
      if (!abandoned) await settleAttempt(workerId, attempt);
    } catch (err) {
      log.error({ err, subject: entry.subject }, 'a delivery could not be recorded and will be repeated');
    }
    inHand.delete(entry.id);
    loop.wake();
  }

  const loop = startLoop('outbox', SAFETY_POLL_MS, async () => {
    const startedAt = now();
    const claimed = await claimDue(workerId, [...inHand.keys()]);
    for (const entry of claimed) inHand.set(entry.id, deliver(entry));
    clearTimeout(lateSurvey);
    if (claimed.length > 0 && performance.now() - surveyedAt < SURVEY_EVERY_MS) {
      // Should these deliveries hang, nothing else would notice a wait that ends meanwhile.
      lateSurvey = setTimeout(() => loop.wake(), SURVEY_EVERY_MS);
      return;
    }

    const { due, nextAt } = await surveyOutbox(startedAt);
    surveyedAt = performance.now();
    dueGauge.set(due);
    clearTimeout(timer);
    if (nextAt !== null) timer = setTimeout(() => loop.wake(), Math.min(nextAt - now(), SAFETY_POLL_MS));
  });
  const renewal = startLoop('outbox leases', LEASE_MS / 4, () =>
    extendLeases(workerId, [...inHand.keys()], LEASE_MS),
  );
  const subscription = await subscribe(OUTBOX_TOPIC, () => loop.wake());
  loop.wake();

  return {
    async stop() {
      await subscription.stop();
      await loop.stop();
      clearTimeout(timer);
      clearTimeout(lateSurvey);
      await Promise.race([Promise.all(inHand.values()), pause(DRAIN_MS, null, { ref: false })]);
      abandoned = true;
      await renewal.stop();
      await extendLeases(workerId, [...inHand.keys()], 0);
    },
  };
}
