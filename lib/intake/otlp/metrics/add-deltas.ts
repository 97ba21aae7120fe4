import { MINUTE } from '@/lib/platform/duration';

/** After a longer silence, the total is noted again where the next point starts. */
const GAP_MS = MINUTE;

export interface Increase {
  start: number;
  time: number;
  value: number;
}

export interface Totals {
  times: ArrayLike<number>;
  values: ArrayLike<number>;
}

/**
 * Works deltas, in order of time, into a series' stored totals, and gives their sum. `stored` must begin
 * before the first delta, if the series does. `put` gets each new or changed total.
 */
export function addDeltas(
  stored: Totals,
  deltas: Increase[],
  put: (time: number, total: number) => void,
): number {
  let next = 0;
  let lastTime = -Infinity;
  let before = 0;
  let added = 0;

  function shiftUpTo(time: number): void {
    for (; next < stored.times.length && stored.times[next]! < time; next++) {
      lastTime = stored.times[next]!;
      before = stored.values[next]!;
      if (added !== 0) put(lastTime, before + added);
    }
  }

  for (const { start, time, value } of deltas) {
    shiftUpTo(time);
    const isStored = stored.times[next] === time;
    // A total that moved at this very time has counted the delta already.
    if (time === lastTime || (isStored && stored.values[next] !== before)) continue;
    if (isStored) next++;
    if (start - lastTime > GAP_MS) put(start, before + added);
    added += value;
    put(time, before + added);
    lastTime = time;
  }
  shiftUpTo(Infinity);
  return added;
}
