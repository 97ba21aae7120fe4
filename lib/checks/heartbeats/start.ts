import { now } from '@/lib/platform/clock';
import { db, isDatabaseUnavailable } from '@/lib/platform/database/client';
import { SECOND } from '@/lib/platform/duration';
import { subscribe } from '@/lib/platform/live/events';
import { startLoop, type Loop, type Running } from '@/lib/platform/running';
import { announcingRuns, DEFINITIONS } from '../announce';
import { deriveHeartbeats, SETTLE_MS } from './derive';
import { attend, ATTEND_MS, dismiss, hasTroubleToReport, noteTrouble } from './downtime';
import { recordQueuedRuns } from './run-queue';

const POLL_MS = SECOND;

async function lookForWork() {
  const [found] = await db().$client<[{ hasPings: boolean; hasRuns: boolean; dueAt: number | null }]>`
    select (select min(id) from ping_queue) is not null as "hasPings",
      (select min(id) from heartbeat_run_queue) is not null as "hasRuns",
      (select min(due_at) from heartbeats) as "dueAt"`;
  return found;
}

/** Follows pings and deadlines. With no heartbeat to watch, it asks nothing until a check is defined. */
export async function startHeartbeats(): Promise<Running> {
  const announceRuns = announcingRuns();
  let attendedAt = -Infinity;
  let definitionsHeard = 0;
  let idleAt: number | undefined;

  async function watch() {
    const heard = definitionsHeard;
    const { hasPings, hasRuns, dueAt } = await lookForWork();
    if (!hasPings && !hasRuns && dueAt === null) {
      await dismiss(db(), 'worker');
      idleAt = heard;
      return;
    }
    if (hasTroubleToReport() || performance.now() - attendedAt > ATTEND_MS) {
      await attend('worker');
      attendedAt = performance.now();
    }
    const hasNews = hasPings || (dueAt !== null && dueAt < now() - SETTLE_MS);
    if (hasNews && (await deriveHeartbeats())) loop.wake();
    await announceRuns(hasNews || hasRuns ? await recordQueuedRuns() : []);
  }

  const definitions = await subscribe(DEFINITIONS, () => void definitionsHeard++);
  const loop: Loop = startLoop('heartbeats', POLL_MS, async () => {
    if (idleAt === definitionsHeard) return;
    await watch().catch((error: unknown) => {
      if (isDatabaseUnavailable(error)) noteTrouble();
      throw error;
    });
  });
  return { stop: async () => void (await Promise.all([definitions.stop(), loop.stop()])) };
}
