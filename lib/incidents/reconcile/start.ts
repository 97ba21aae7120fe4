import { CHANNELS_TOPIC } from '@/lib/notify/stored';
import { SECOND } from '@/lib/platform/duration';
import { subscribe } from '@/lib/platform/live/events';
import { startLoop, type Running } from '@/lib/platform/running';
import { ALERTS_TOPIC } from '../alerts';
import { queueMissedOpenings } from '../messages/queue';
import { queueReminders } from '../messages/remind';
import { reconcile } from './pass';

/** Also how late an incident may be in settling. */
const POLL_MS = 5 * SECOND;
const REMIND_EVERY_MS = 15 * SECOND;

export async function startReconciler(): Promise<Running> {
  const channels = { changes: 0, handled: 0 };
  let remindedAt = performance.now();

  // Alerts come first, so that nobody is told or reminded of what has just recovered.
  const loop = startLoop('reconciler', POLL_MS, async () => {
    await reconcile();
    const { changes } = channels;
    if (changes > channels.handled) await queueMissedOpenings();
    channels.handled = changes;
    if (performance.now() - remindedAt < REMIND_EVERY_MS) return;
    await queueReminders();
    remindedAt = performance.now();
  });
  function channelsChanged() {
    channels.changes++;
    loop.wake();
  }
  const subscriptions = [
    await subscribe(ALERTS_TOPIC, () => loop.wake()),
    await subscribe(CHANNELS_TOPIC, channelsChanged),
  ];
  channelsChanged();

  return {
    async stop() {
      for (const subscription of subscriptions) await subscription.stop();
      await loop.stop();
    },
  };
}
