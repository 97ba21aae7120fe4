import type { Collector, Machine } from '../collector';
import { readText } from './files';
import { counterRates, percentOf } from './rates';

const MICROSECONDS = 1e6;

/** From the totals rather than the kernel's averages, so that a figure covers just the time between readings. */
export function pressureCollector({ root }: Machine): Collector {
  const startReading = counterRates();
  return {
    name: 'pressure',
    collect() {
      const rate = startReading();
      const [cpu, memory, io] = ['cpu', 'memory', 'io'].map((resource) => {
        const total = /^some .*total=(\d+)/.exec(readText(root, 'proc/pressure', resource) ?? '')?.[1];
        return total === undefined
          ? undefined
          : percentOf(rate(resource, Number(total), 2 * MICROSECONDS), MICROSECONDS);
      });
      if ([cpu, memory, io].every((share) => share === undefined)) return {};
      return { pressure: { cpu: cpu ?? null, memory: memory ?? null, io: io ?? null } };
    },
  };
}
