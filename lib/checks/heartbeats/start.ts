import { now } from '@/lib/platform/clock';
import { db, isDatabaseUnavailable } from '@/lib/platform/database/client';
import { SECOND } from '@/lib/platform/duration';
import { subscribe } from '@/lib/platform/live/events';
import { startLoop, type Loop, type Running } from '@/lib/platform/running';
import { DEFINITIONS, MOST_NAMED, REFRESH_MS, refreshPanels } from '../announce';
import type { CheckRef } from '../runs/record';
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
  const unannounced = new Map<string, CheckRef>();
  let attendedAt = -Infinity;
  let refreshedAt = -Infinity;
  let definitionsHeard = 0;
  let idleAt: number | undefined;

  async function announceRuns() {
    const refreshMs = unannounced.size > MOST_NAMED ? REFRESH_MS.many : REFRESH_MS.few;
    if (unannounced.size === 0 || performance.now() - refreshedAt < refreshMs) return;
    await refreshPanels(db(), [...unannounced.values()]);
    unannounced.clear();
    refreshedAt = performance.now();
  }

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
    if (hasNews || hasRuns) for (const check of await recordQueuedRuns()) unannounced.set(check.id, check);
    await announceRuns();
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
