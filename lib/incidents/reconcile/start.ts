import { HOLDS_TOPIC } from '@/lib/holds/announce';
import { CHANNELS_TOPIC } from '@/lib/notify/stored';
import { now } from '@/lib/platform/clock';
import { SECOND } from '@/lib/platform/duration';
import { subscribe } from '@/lib/platform/live/events';
import { startLoop, type Running } from '@/lib/platform/running';
import { ALERTS_TOPIC } from '../alerts';
import { forgetRefusals } from '../messages/told';
import type { LoadHosted } from '../review/hosting';
import { reconcile } from './pass';

const POLL_MS = 5 * SECOND;
/** Finds reminders, windows that opened by themselves and changed dependencies. */
const THOROUGH_EVERY_MS = 15 * SECOND;

export async function startReconciler(loadHosted: LoadHosted): Promise<Running> {
  const changes = { channels: 0, holds: 0 };
  let handled = { ...changes };
  let thoroughAt = -Infinity;
  let timer: NodeJS.Timeout | undefined;

  const loop = startLoop('reconciler', POLL_MS, async () => {
    const seen = { ...changes };
    if (seen.channels > handled.channels) await forgetRefusals();
    const hasChanged = seen.channels > handled.channels || seen.holds > handled.holds;
    const thorough = hasChanged || performance.now() - thoroughAt >= THOROUGH_EVERY_MS;
    const waitMs = (await reconcile(loadHosted, { thorough, awaitsCause: true })) - now();
    handled = seen;
    if (thorough) thoroughAt = performance.now();
    clearTimeout(timer);
    if (waitMs < POLL_MS) timer = setTimeout(() => loop.wake(), Math.max(waitMs, 1));
  });
  function noteChange(subject: keyof typeof changes) {
    changes[subject]++;
    loop.wake();
  }
  const subscriptions = [
    await subscribe(ALERTS_TOPIC, () => loop.wake()),
    await subscribe(CHANNELS_TOPIC, () => noteChange('channels')),
    await subscribe(HOLDS_TOPIC, () => noteChange('holds')),
  ];
  noteChange('channels');

  return {
    async stop() {
      for (const subscription of subscriptions) await subscription.stop();
      await loop.stop();
      clearTimeout(timer);
    },
  };
}
