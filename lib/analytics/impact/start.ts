import { now } from '@/lib/platform/clock';
import { MINUTE, SECOND } from '@/lib/platform/duration';
import { EVERYTHING, subscribe } from '@/lib/platform/live/events';
import { INVALIDATIONS } from '@/lib/platform/live/invalidate';
import { startLoop, type Running } from '@/lib/platform/running';
import { findUnfinished, type Reach } from './reach';
import { recordImpact } from './record';

const SHORTEST_PAUSE_MS = 3 * SECOND;
const LONGEST_PAUSE_MS = 5 * MINUTE;
/** Figures lag by at most this share of the incident's length, so that a warning open for weeks costs little. */
const LAG = 0.01;
const WAKING_KEYS = [EVERYTHING, 'incidents', 'sites'];

function pauseOf({ openedAt }: Reach): number {
  return Math.min(Math.max((now() - openedAt) * LAG, SHORTEST_PAUSE_MS), LONGEST_PAUSE_MS);
}

/** Measures the incidents that are due, and returns how long the next one can wait. */
export async function recordDueImpacts(): Promise<number> {
  let waitMs = LONGEST_PAUSE_MS;
  for (const reach of await findUnfinished()) {
    const { resolvedAt, stored } = reach;
    const leftMs = resolvedAt === null && stored ? stored.until + pauseOf(reach) - now() : 0;
    if (leftMs <= 0) await recordImpact(reach);
    if (resolvedAt === null) waitMs = Math.min(waitMs, leftMs > 0 ? leftMs : pauseOf(reach));
  }
  return waitMs;
}

export async function startImpacts(): Promise<Running> {
  let timer: NodeJS.Timeout | undefined;
  const loop = startLoop('impacts', LONGEST_PAUSE_MS, async () => {
    let waitMs = 5 * SECOND;
    try {
      waitMs = await recordDueImpacts();
    } finally {
      clearTimeout(timer);
      timer = setTimeout(() => loop.wake(), waitMs);
    }
  });
  const subscription = await subscribe(INVALIDATIONS, ({ keys }) => {
    if (keys.some((key) => WAKING_KEYS.includes(key))) loop.wake();
  });
  return {
    async stop() {
      await subscription.stop();
      await loop.stop();
      clearTimeout(timer);
    },
  };
}
