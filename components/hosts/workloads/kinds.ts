import { getContainerUsage, getUnitUsage } from '@/lib/hosts/contracts';
import type { Workload } from '@/lib/hosts/frames/fields';
import type { Status } from '@/lib/platform/fields';
import type { RangeQuery } from '@/lib/platform/range';

export const KINDS = {
  container: { list: 'containers', title: 'Containers', usage: getContainerUsage },
  unit: { list: 'units', title: 'systemd units', usage: getUnitUsage },
} as const;

export type Kind = keyof typeof KINDS;

/** The input of either kind's `usage`. */
export function usageInput(kind: Kind, host: string, name: string, query: RangeQuery) {
  return { params: kind === 'unit' ? { name: host, unit: name } : { name: host, container: name }, query };
}

const STATES = new Map<string, Status>([
  ['running', 'up'],
  ['active', 'up'],
  ['reloading', 'up'],
  ['activating', 'pending'],
  ['restarting', 'degraded'],
  ['failed', 'down'],
  ['dead', 'down'],
]);

/** Its state and health as one mark and one word. */
export function standingOf({ state, health }: Workload): { status: Status; word: string } {
  if (health)
    return {
      status: ({ healthy: 'up', starting: 'pending', unhealthy: 'down' } as const)[health],
      word: health,
    };
  return { status: STATES.get(state) ?? 'paused', word: state };
}
