import { setTimeout as pause } from 'node:timers/promises';
import { MINUTE } from '@/lib/platform/duration';

/** Resolves to the milliseconds that it took to hold, or to Infinity. A failure counts as "not yet". */
export async function until(holds: () => unknown, mostMs = MINUTE): Promise<number> {
  const began = performance.now();
  while (performance.now() - began < mostMs) {
    if (await new Promise((resolve) => resolve(holds())).catch(() => false))
      return Math.round(performance.now() - began);
    await pause(100);
  }
  return Infinity;
}

/** The promises that were not kept, out of a table of each and whether it was. */
export const broken = (promises: Record<string, boolean>) =>
  Object.keys(promises).filter((promise) => !promises[promise]);
