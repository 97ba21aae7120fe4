import { setTimeout as pause } from 'node:timers/promises';
import { MINUTE, SECOND } from '@/lib/platform/duration';
import { subscribe } from '@/lib/platform/live/events';
import { startLoop, type Running } from '@/lib/platform/running';
import { REWORDINGS_TOPIC } from './ask';
import { rewordNext } from './reword';

const SAFETY_POLL_MS = 5 * MINUTE;
/** A slow model must not hold up a shutdown. */
const DRAIN_MS = SECOND;

export async function startRewording(): Promise<Running> {
  const loop = startLoop('rewording', SAFETY_POLL_MS, async () => {
    if (await rewordNext()) loop.wake();
  });
  const subscription = await subscribe(REWORDINGS_TOPIC, () => loop.wake());
  loop.wake();
  return {
    async stop() {
      await subscription.stop();
      await Promise.race([loop.stop(), pause(DRAIN_MS, null, { ref: false })]);
    },
  };
}
