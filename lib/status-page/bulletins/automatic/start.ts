import { now } from '@/lib/platform/clock';
import { SECOND } from '@/lib/platform/duration';
import { subscribe } from '@/lib/platform/live/events';
import { INVALIDATIONS } from '@/lib/platform/live/invalidate';
import { startLoop, type Running } from '@/lib/platform/running';
import { SERVICES_TOPIC } from '@/lib/services/announce';
import { alignBulletins } from './pass';

/** Finds what only time changes: a recovery that has lasted, or maintenance that ran out. */
const POLL_MS = 10 * SECOND;

export async function startBulletins(): Promise<Running> {
  let watchingSince = now();
  let serviceChanges = 0;
  /** Its value when a pass last found nothing to watch. No query runs until it moves on. */
  let idleAt: number | undefined;

  const loop = startLoop('bulletins', POLL_MS, async () => {
    const seen = serviceChanges;
    if (idleAt === seen) return;
    try {
      if (!(await alignBulletins(watchingSince))) idleAt = seen;
    } catch (error) {
      watchingSince = now();
      throw error;
    }
  });
  function noteServiceChange() {
    serviceChanges++;
    loop.wake();
  }
  const subscriptions = [
    await subscribe(SERVICES_TOPIC, noteServiceChange),
    // Sent once the reconciler has stored its alerts, which their own topic comes before.
    await subscribe(INVALIDATIONS, ({ keys }) => keys.includes('incidents') && loop.wake()),
  ];
  noteServiceChange();

  return {
    async stop() {
      for (const subscription of subscriptions) await subscription.stop();
      await loop.stop();
    },
  };
}
