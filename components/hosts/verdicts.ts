import { totalOf } from '@/components/services/verdicts';
import { countOf, formatCount } from '@/components/ui/format-number';
import type { HostRow } from '@/lib/hosts/contracts';
import type { StatusCounts } from '@/lib/overview/contracts';
import type { Status } from '@/lib/platform/fields';

export const HOST_WORDS: Partial<Record<Status, string>> = {
  down: 'Silent',
  degraded: 'In trouble',
  pending: 'Waiting',
  up: 'Healthy',
};

const PREDICATES: Partial<Record<Status, string>> = {
  down: 'is silent',
  degraded: 'needs attention',
  pending: 'is waiting for its agent',
  up: 'is healthy',
};

/** Whether its newest figures speak of the present. */
export const isReporting = ({ status }: Pick<HostRow, 'status'>) => status === 'up' || status === 'degraded';

export function hostVerdict({ name, status }: Pick<HostRow, 'name' | 'status'>): string {
  return `${name} ${PREDICATES[status] ?? 'has no known state'}`;
}

/** A lone host in the worst state is named when it is among those `shown`. */
export function fleetVerdict(counts: StatusCounts, shown: HostRow[]): string {
  const total = totalOf(counts);
  if (total === 1 && shown[0]) return hostVerdict(shown[0]);
  const status = counts.down > 0 ? 'down' : 'degraded';
  if (counts[status] === 1)
    return hostVerdict(shown.find((host) => host.status === status) ?? { name: '1 host', status });
  if (counts.down > 0) return `${formatCount(counts.down)} hosts are silent`;
  if (counts.degraded > 0) return `${formatCount(counts.degraded)} hosts need attention`;
  if (counts.up === 0) return 'No host is reporting';
  return counts.up === total ? 'Every host is healthy' : 'No host is in trouble';
}

/** `7 hosts · 1 silent · 6 healthy`. */
export function describeFleet(counts: StatusCounts): string {
  const parts = (Object.entries(HOST_WORDS) as [Status, string][])
    .filter(([status]) => counts[status] > 0)
    .map(([status, word]) => `${formatCount(counts[status])} ${word.toLowerCase()}`);
  return [countOf(totalOf(counts), 'host'), ...parts].join(' · ');
}
