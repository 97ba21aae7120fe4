import { setTimeout as pause } from 'node:timers/promises';
import { DIAGNOSES_TOPIC } from '@/lib/incidents/diagnosis-agenda';
import { now } from '@/lib/platform/clock';
import { SECOND } from '@/lib/platform/duration';
import { subscribe } from '@/lib/platform/live/events';
import { startLoop, type Running } from '@/lib/platform/running';
import { surveyAgenda } from './agenda';
import { diagnoseNext, type Diagnose } from './run';

const IDLE_POLL_MS = 30 * SECOND;
const POLL_MS = 5 * SECOND;
const SHORTEST_PAUSE_MS = 20;
/** A diagnosis that hangs must not hold up a shutdown; its lease runs out. */
const DRAIN_MS = 3 * SECOND;
/** A backlog rests this many times as long as it works, which leaves the worker to its checks. */
const REST_FACTOR = 3;

/** Two lanes of one diagnosis each: one for those that a message waits for, and a paced one for all. */
export async function startDiagnosing(diagnose: Diagnose): Promise<Running> {
  let restsUntil = 0;
  let timer: NodeJS.Timeout | undefined;

  const awaited = startLoop('first diagnoses', IDLE_POLL_MS, async () => {
    if (!(await diagnoseNext(diagnose, { awaitedOnly: true }))) return;
    awaited.wake();
    paced.wake();
  });

  async function workOnce(): Promise<number | null> {
    const startedAt = performance.now();
    if (startedAt < restsUntil) return restsUntil - startedAt;
    const nextAt = await surveyAgenda();
    if (nextAt === null) return null;
    if (!(await diagnoseNext(diagnose))) return nextAt - now();
    const restMs = Math.min((performance.now() - startedAt) * REST_FACTOR, POLL_MS);
    restsUntil = performance.now() + restMs;
    return restMs;
  }

  const paced = startLoop('diagnoses', IDLE_POLL_MS, async () => {
    const waitMs = await workOnce();
    clearTimeout(timer);
    if (waitMs === null) return;
    timer = setTimeout(() => paced.wake(), Math.min(Math.max(waitMs, SHORTEST_PAUSE_MS), POLL_MS)).unref();
  });
  const subscription = await subscribe(DIAGNOSES_TOPIC, () => {
    awaited.wake();
    paced.wake();
  });

  return {
    async stop() {
      await subscription.stop();
      await Promise.race([
        Promise.all([awaited.stop(), paced.stop()]),
        pause(DRAIN_MS, null, { ref: false }),
      ]);
      clearTimeout(timer);
    },
  };
}
