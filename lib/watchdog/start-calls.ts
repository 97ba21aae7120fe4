import { and, eq, lte, sql } from 'drizzle-orm';
import type { Engine } from '@/lib/checks/engine/start';
import { now } from '@/lib/platform/clock';
import { db, transaction } from '@/lib/platform/database/client';
import { SECOND } from '@/lib/platform/duration';
import { subscribe } from '@/lib/platform/live/events';
import { invalidate } from '@/lib/platform/live/invalidate';
import { log } from '@/lib/platform/log';
import { startLoop, type Running } from '@/lib/platform/running';
import { callWatchdog } from './call';
import { watchdogs } from './schema';
import { WATCHDOGS_TOPIC, watchdogsInForce, type Watchdog } from './stored';

const PERIOD_MS = 30 * SECOND;
const LOOKS_PER_PERIOD = 6;
const WAITING_LOOK_MS = 250;

const unchanged = ({ sealedTarget }: Watchdog) => eq(watchdogs.sealedTarget, sealedTarget);

async function recordOutcome(watchdog: Watchdog, error: string | null): Promise<void> {
  const outcome = error === null ? { lastSentAt: now(), lastErrorAt: null } : { lastErrorAt: now() };
  await transaction(async (tx) => {
    await tx
      .update(watchdogs)
      .set({ ...outcome, lastError: error })
      .where(unchanged(watchdog));
    await invalidate(tx, null, ['watchdog']);
  });
}

/**
 * Calls the edge and the heartbeat URL while checks run. Each call is first claimed by a write, which
 * picks one worker and shows that the database still takes writes.
 */
export async function startWatchdogCalls(
  engine: Pick<Engine, 'condition'>,
  periodMs = PERIOD_MS,
): Promise<Running> {
  const lookMs = periodMs / LOOKS_PER_PERIOD;
  const after = (ms: number) => sql`now() + ${ms}::float8 * interval '1 ms'`;
  let mayBeSet = true;
  let stopped = false;
  let early: NodeJS.Timeout | undefined;

  async function callIfDue(watchdog: Watchdog) {
    const { count } = await db()
      .update(watchdogs)
      .set({ nextCallAt: after(periodMs - lookMs / 2) })
      .where(and(unchanged(watchdog), lte(watchdogs.nextCallAt, sql`now()`)));
    if (count === 0) return;
    // Not awaited: one that hangs must not delay the other, nor the worker's stop.
    callWatchdog(watchdog)
      .then((error) => (stopped ? undefined : recordOutcome(watchdog, error)))
      .catch((err: unknown) =>
        log.error({ err, watchdog: watchdog.kind }, 'a watchdog call failed in kogut'),
      );
  }

  async function look() {
    if (!mayBeSet) return;
    const condition = engine.condition();
    clearTimeout(early);
    if (condition === 'waiting') return void (early = setTimeout(() => loop.wake(), WAITING_LOOK_MS));
    // A stuck worker keeps its checks from the others, so they must not vouch for it.
    if (condition === 'stuck')
      return void (await db()
        .update(watchdogs)
        .set({ nextCallAt: after(periodMs) }));
    mayBeSet = false;
    const inForce = await watchdogsInForce(db()).catch((error: unknown) => {
      mayBeSet = true;
      throw error;
    });
    if (inForce.length > 0) mayBeSet = true;
    for (const watchdog of inForce) await callIfDue(watchdog);
  }

  const loop = startLoop('watchdog calls', lookMs, look);
  function lookAgain() {
    mayBeSet = true;
    loop.wake();
  }
  const subscription = await subscribe(WATCHDOGS_TOPIC, lookAgain);
  lookAgain();

  return {
    async stop() {
      stopped = true;
      await subscription.stop();
      await loop.stop();
      clearTimeout(early);
    },
  };
}
