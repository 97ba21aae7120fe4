import { RECHECK_TOPIC } from '@/lib/incidents/alerts';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { SECOND } from '@/lib/platform/duration';
import { subscribe } from '@/lib/platform/live/events';
import { startLoop, type Loop, type Running } from '@/lib/platform/running';
import { recordQueuedRuns } from '../heartbeats/run-queue';
import { announcingRuns } from '../announce';
import { followAbsences } from './absence';
import { decideOnReports } from './decide';
import { askForRechecks, reportDoubts } from './rechecks';
import { ASSIGNMENTS, DECLARATIONS } from './topic';

const POLL_MS = SECOND;
const SWEEP_MS = 5 * SECOND;
/** While no host has a check, this only finds declarations that were not announced. */
const IDLE_POLL_MS = 30 * SECOND;

async function lookForWork() {
  const [found] = await db().$client<[{ hasReports: boolean; hasRuns: boolean; hasChecks: boolean }]>`
    select (select min(id) from host_check_queue) is not null as "hasReports",
      (select min(id) from heartbeat_run_queue) is not null as "hasRuns",
      (select min(host_name) from checks where archived_at is null) is not null as "hasChecks"`;
  return found;
}

/** Follows the checks that agents run. */
export async function startHostedChecks(): Promise<Running> {
  const announceRuns = announcingRuns();
  const toRecheck = new Set<string>();
  let listeningSince = now();
  let sweptAt = -Infinity;
  let stirredAt = -Infinity;
  let idleUntil = 0;
  let mayDoubt = false;

  async function recheck() {
    const serviceIds = [...toRecheck];
    toRecheck.clear();
    if (serviceIds.length > 0) await askForRechecks(serviceIds);
    if (mayDoubt || serviceIds.length > 0) mayDoubt = await reportDoubts();
  }

  async function watch() {
    const { hasReports, hasRuns, hasChecks } = await lookForWork();
    const isIdle = !hasChecks && !hasReports && performance.now() - stirredAt > SWEEP_MS;
    idleUntil = isIdle ? performance.now() + IDLE_POLL_MS : 0;
    if (isIdle) return toRecheck.clear();
    await recheck();
    if (hasReports) await decideOnReports();
    await announceRuns(hasReports || hasRuns ? await recordQueuedRuns() : []);
    if (performance.now() - sweptAt < SWEEP_MS) return;
    await followAbsences(listeningSince);
    sweptAt = performance.now();
  }

  const loop: Loop = startLoop('checks from hosts', POLL_MS, async () => {
    if (performance.now() < idleUntil) return;
    await watch().catch((error: unknown) => {
      // Without the database, agents could not be heard either.
      listeningSince = now();
      throw error;
    });
  });
  function stir() {
    stirredAt = performance.now();
    idleUntil = 0;
  }
  const parts = await Promise.all([
    subscribe(ASSIGNMENTS, stir),
    subscribe(DECLARATIONS, stir),
    subscribe(RECHECK_TOPIC, ({ keys }) => {
      if (idleUntil > 0) return;
      for (const key of keys) toRecheck.add(key);
      loop.wake();
    }),
  ]);
  return { stop: async () => void (await Promise.all([loop, ...parts].map((part) => part.stop()))) };
}
