import type { Facts } from '@/lib/hosts/frames/fields';
import { HOUR } from '@/lib/platform/duration';
import type { Collector, Emit } from './collector';

const BEATS_BETWEEN_READS = 6;

/** Adds nothing to a sample, but emits the facts at the start, when they change, and hourly. */
export function factsCollector(read: () => Facts | Promise<Facts>, emit: Emit): Collector {
  let sent = { text: '', at: 0 };
  let beatsToSkip = 0;
  return {
    name: 'facts',
    async collect() {
      if (beatsToSkip-- > 0) return {};
      const facts = await read();
      beatsToSkip = BEATS_BETWEEN_READS - 1;
      const seen = { text: JSON.stringify({ ...facts, uptimeSeconds: 0 }), at: performance.now() };
      if (seen.text === sent.text && seen.at - sent.at < HOUR) return {};
      sent = seen;
      emit('facts', facts);
      return {};
    },
  };
}
