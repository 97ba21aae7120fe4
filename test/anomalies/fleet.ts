import { MINUTE } from '@/lib/platform/duration';
import { emptyTally } from '@/lib/traces/rollups/tally';
import type { RequestTally } from '@/lib/traces/span';

export interface Behaviour {
  perMinute: number;
  failedShare: number;
  medianMs: number;
  /** Of the logarithm of its durations. */
  scatter: number;
}

export const USUAL: Behaviour = { perMinute: 100, failedShare: 0.001, medianMs: 30, scatter: 0.4 };

export function minuteOf(behaviour: Behaviour, draw: () => number): RequestTally {
  const { perMinute, failedShare, medianMs, scatter } = behaviour;
  const tally = emptyTally();
  for (let at = -Math.log(1 - draw()); at < perMinute; at -= Math.log(1 - draw())) {
    const normal = Math.sqrt(-2 * Math.log(1 - draw())) * Math.cos(2 * Math.PI * draw());
    tally.count++;
    tally.errors += Number(draw() < failedShare);
    tally.latency.count(Math.round(1000 * medianMs * Math.exp(scatter * normal)));
  }
  return tally;
}

export const minutesBefore = (end: number, count: number) =>
  Array.from({ length: count }, (_, index) => end - (count - index) * MINUTE);
