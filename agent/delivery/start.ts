import { setTimeout as delay } from 'node:timers/promises';
import { SECOND } from '@/lib/platform/duration';
import type { Running } from '@/lib/platform/running';
import type { Emit } from '../collector';
import { backOffMs, describeFailure, Refusal, type Link } from '../link';
import { createTroubleLog, say } from '../log';
import { Outbox } from './outbox';
import { sendNext } from './send';

const FLUSH_MS = 3 * SECOND;

/** Delivers what is emitted. Frames that follow a delivery within `restMs` share the next one. */
export function startDelivery(link: Link, restMs: number): Running & { emit: Emit } {
  const outbox = new Outbox();
  const trouble = createTroubleLog('delivery');
  const [stopping, givingUp] = [new AbortController(), new AbortController()];
  const pause = (ms: number) => delay(ms, undefined, { signal: stopping.signal }).catch(() => {});
  let wake = () => {};
  let failures = 0;

  async function attempt(): Promise<void> {
    try {
      await sendNext(outbox, link, performance.now(), givingUp.signal);
    } catch (error) {
      // One failure is usually a kept connection that the other side had closed.
      if (++failures > 1 || error instanceof Refusal) trouble.failed(describeFailure(error));
      return pause(backOffMs(failures, error));
    }
    failures = 0;
    trouble.worked();
    if (outbox.dropped > 0) say(`delivery: the buffer overflowed; frames dropped: ${outbox.dropped}`);
    outbox.dropped = 0;
    if (outbox.isEmpty) await pause(restMs);
  }

  async function deliver(): Promise<void> {
    while (!stopping.signal.aborted)
      await (outbox.isEmpty ? new Promise<void>((go) => (wake = go)) : attempt());
    while (!outbox.isEmpty) await sendNext(outbox, link, performance.now(), givingUp.signal);
  }

  const delivered = deliver().catch(() =>
    say('delivery: stopped with frames that kogut has not acknowledged'),
  );
  return {
    emit(type, data, at = performance.now()) {
      outbox.add(type, data, at);
      wake();
    },
    async stop() {
      const deadline = setTimeout(() => givingUp.abort(), FLUSH_MS);
      stopping.abort();
      wake();
      await delivered;
      clearTimeout(deadline);
    },
  };
}
