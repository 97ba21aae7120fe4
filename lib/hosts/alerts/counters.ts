import { MINUTE } from '@/lib/platform/duration';
import type { Sample } from '../frames/fields';

export const LATELY_MS = 10 * MINUTE;
const MOST_RISES = 100;

/** The last value of each counter, and the times at which some lately rose by one. */
export interface Counters {
  values: Record<string, number>;
  rises: Record<string, number[]>;
}

export const WORKLOAD_SOURCES = ['containers', 'units'] as const;
export const HOST_OOM_KILLS = 'oom';

export const counterKey = (what: 'restarts' | 'oom', source: string, name: string) =>
  `${what}:${source}:${name}`;

function valuesOf(sample: Sample): Counters['values'] {
  const values: Counters['values'] = {};
  if (sample.oomKills != null) values[HOST_OOM_KILLS] = sample.oomKills;
  for (const source of WORKLOAD_SOURCES) {
    for (const { name, restarts, oomKills } of sample[source] ?? []) {
      if (restarts !== null) values[counterKey('restarts', source, name)] = restarts;
      if (oomKills !== null) values[counterKey('oom', source, name)] = oomKills;
    }
  }
  return values;
}

/** A counter that is new, or has fallen, only sets a baseline. */
export function advanceCounters(before: Counters | undefined, sample: Sample, at: number): Counters {
  const values = valuesOf(sample);
  const rises: Counters['rises'] = {};
  for (const [key, value] of Object.entries(values)) {
    const times = (before?.rises[key] ?? []).filter((time) => time > at - LATELY_MS);
    const added = Math.min(value - (before?.values[key] ?? value), MOST_RISES);
    for (let count = 0; count < added; count++) times.push(at);
    if (times.length > 0) rises[key] = times.slice(-MOST_RISES);
  }
  return { values, rises };
}
