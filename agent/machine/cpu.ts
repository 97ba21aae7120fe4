import type { Collector, Machine } from '../collector';
import { readText } from './files';
import { percentOf } from './rates';

const STATES = ['user', 'system', 'steal', 'resting'] as const;
type Ticks = Record<(typeof STATES)[number] | 'iowait', number>;

function ticksByCpu(stat: string): Map<string, Ticks> {
  const cpus = new Map<string, Ticks>();
  for (const [, name = '', numbers = ''] of stat.matchAll(/^(cpu\d+) +([\d ]+)$/gm)) {
    // The guest columns that follow are already part of user and nice.
    const [user = 0, nice = 0, system = 0, idle = 0, iowait = 0, irq = 0, softirq = 0, steal = 0] = numbers
      .split(/ +/)
      .map(Number);
    // The kernel moves time between idle and iowait after the fact; only their sum never falls.
    cpus.set(name, {
      user: user + nice,
      system: system + irq + softirq,
      steal,
      resting: idle + iowait,
      iowait,
    });
  }
  return cpus;
}

/** CPUs are compared one by one, so that one which comes or goes does not bend the total. */
function ticksBetween(before: Map<string, Ticks>, after: Map<string, Ticks>): Ticks {
  const spent = { user: 0, system: 0, steal: 0, resting: 0, iowait: 0 };
  for (const [name, to] of after) {
    const from = before.get(name);
    if (!from || STATES.some((state) => to[state] < from[state])) continue;
    for (const state of STATES) spent[state] += to[state] - from[state];
    spent.iowait += Math.max(0, Math.min(to.iowait - from.iowait, to.resting - from.resting));
  }
  return spent;
}

export function cpuCollector({ root }: Machine): Collector {
  let latest = new Map<string, Ticks>();
  return {
    name: 'cpu',
    collect() {
      const stat = readText(root, 'proc/stat');
      if (stat === null) return {};
      const before = latest;
      latest = ticksByCpu(stat);
      if (latest.size === 0) throw new Error('/proc/stat lists no CPU.');
      const { user, system, steal, resting, iowait } = ticksBetween(before, latest);
      const busy = user + system + steal;
      const total = busy + resting;
      const share = (ticks: number) => (total > 0 ? percentOf(ticks, total) : null);
      return {
        cpu: {
          busy: share(busy),
          user: share(user),
          system: share(system),
          iowait: share(iowait),
          steal: share(steal),
        },
      };
    },
  };
}

export function loadCollector({ root }: Machine): Collector {
  return {
    name: 'load',
    collect() {
      const text = readText(root, 'proc/loadavg');
      if (text === null) return {};
      const found = /^(\d+\.\d+) (\d+\.\d+) (\d+\.\d+)/.exec(text);
      if (!found) throw new Error('/proc/loadavg does not start with three averages.');
      return { load: [Number(found[1]), Number(found[2]), Number(found[3])] };
    },
  };
}
