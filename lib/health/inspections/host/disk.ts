import type { HostMetric } from '@/lib/hosts/samples/metrics';
import { isIgnoredMount } from '@/lib/hosts/thresholds';
import { now } from '@/lib/platform/clock';
import { DAY, describeDuration, HOUR } from '@/lib/platform/duration';
import { ceilTo } from '@/lib/platform/storage/align';
import type { HostEvidence } from '../evidence/hosts';
import { judgeHighest } from '../findings';
import type { Finding, Inspection } from '../inspection';
import { chartOf, latestOf } from '../lines';
import { percent } from '../wording';

const SOON_MS = 3 * DAY;

export const DISK_METRICS: HostMetric[] = [
  'kogut_host_disk_percent',
  'kogut_host_disk_inodes_percent',
  'kogut_host_io_busy_percent',
];

export function disksOf(host: HostEvidence, metric: HostMetric) {
  return host
    .lines(metric)
    .filter(({ name }) => !isIgnoredMount(name, host.thresholds.ignoreMounts))
    .map((line) => ({ ...line, name: `${line.name} on ${host.name}` }));
}

function judgeGrowth({ filling, name }: HostEvidence): Finding | null {
  const leftMs = filling ? filling.fullAt - now() : 0;
  if (!filling || leftMs <= 0 || leftMs > SOON_MS) return null;
  const verdict = `${filling.mount} on ${name} will be full in about ${describeDuration(ceilTo(leftMs, HOUR))}.`;
  return { title: 'Growth', status: 'warning', verdict };
}

export const disk: Inspection<HostEvidence> = {
  name: 'disk',
  title: 'Disk',
  needs: 'Run the agent on this host.',
  examine(host) {
    const warning = host.thresholds.disk;
    const limits = { warning, critical: warning && Math.max(warning, 98) };
    return [
      judgeHighest(
        'Space',
        disksOf(host, 'kogut_host_disk_percent'),
        limits,
        (name, used) => `${name} is ${percent(used)} full.`,
        latestOf,
      ),
      judgeHighest(
        'Inodes',
        disksOf(host, 'kogut_host_disk_inodes_percent'),
        limits,
        (name, used) => `${name} has used ${percent(used)} of its inodes.`,
        latestOf,
      ),
      judgeHighest(
        'I/O',
        disksOf(host, 'kogut_host_io_busy_percent'),
        { warning: 90 },
        (name, busy) => `${name} is busy ${percent(busy)} of the time.`,
      ),
      judgeGrowth(host),
    ];
  },
  charts: (host) => [
    chartOf('Space used', 'percent', disksOf(host, 'kogut_host_disk_percent'), {
      threshold: host.thresholds.disk,
    }),
    chartOf('I/O busy', 'percent', disksOf(host, 'kogut_host_io_busy_percent')),
  ],
};
