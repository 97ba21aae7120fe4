import type { HostMetric } from '@/lib/hosts/samples/metrics';
import type { ServiceEvidence } from '../evidence/services';
import { disksOf, disk as hostDisk } from '../host/disk';
import type { Inspection } from '../inspection';
import { chartOf } from '../lines';

const linesOf = (service: ServiceEvidence, metric: HostMetric) =>
  service.hosts().flatMap((host) => disksOf(host, metric));

export const disk: Inspection<ServiceEvidence> = {
  name: 'disk',
  title: 'Disk',
  needs: 'Run the agent on its host and list that in `hosts`.',
  appliesTo: ({ isOwn }) => isOwn,
  examine: (service) => service.hosts().flatMap((host) => hostDisk.examine(host)),
  charts: (service) => [
    chartOf('Space used', 'percent', linesOf(service, 'kogut_host_disk_percent')),
    chartOf('I/O busy', 'percent', linesOf(service, 'kogut_host_io_busy_percent')),
  ],
};
