import type { Output } from '@/lib/platform/operations/contract';
import type { TimeRange } from '@/lib/platform/range';
import type { getContainerUsage, getHostCharts } from './contracts';
import type { HostRef } from './frames/taker';
import { readCells } from './samples/cells';
import { HOST_METRICS, type HostMetric } from './samples/metrics';
import { hostSeries } from './samples/series';

type Charts = Output<typeof getHostCharts>['charts'];

/** Each chart's main line comes first. `*` stands for the mount, device, interface, sensor or GPU. */
const LINES: [chart: keyof Charts, metric: HostMetric, name: string][] = [
  ['cpu', 'kogut_host_cpu_percent', 'Busy'],
  ['cpu', 'kogut_host_cpu_iowait_percent', 'I/O wait'],
  ['cpu', 'kogut_host_cpu_steal_percent', 'Steal'],
  ['load', 'kogut_host_load1', '1 min'],
  ['load', 'kogut_host_load5', '5 min'],
  ['load', 'kogut_host_load15', '15 min'],
  ['memory', 'kogut_host_memory_percent', 'Used'],
  ['swap', 'kogut_host_swap_percent', 'Used'],
  ['pressure', 'kogut_host_pressure_cpu_percent', 'CPU'],
  ['pressure', 'kogut_host_pressure_memory_percent', 'Memory'],
  ['pressure', 'kogut_host_pressure_io_percent', 'I/O'],
  ['disk', 'kogut_host_disk_percent', '*'],
  ['io', 'kogut_host_io_read_bytes_per_second', '* read'],
  ['io', 'kogut_host_io_written_bytes_per_second', '* written'],
  ['network', 'kogut_host_network_received_bytes_per_second', '* received'],
  ['network', 'kogut_host_network_sent_bytes_per_second', '* sent'],
  ['temperature', 'kogut_host_temperature_celsius', '*'],
  ['gpu', 'kogut_host_gpu_percent', 'GPU *'],
];

export async function readHostCharts(host: HostRef, range: TimeRange): Promise<Output<typeof getHostCharts>> {
  const metrics = LINES.map(([, metric]) => metric);
  const { axis, lines } = await readCells(host.id, await hostSeries(host, metrics), range);
  const charts: Charts = {};
  for (const [chart, metric, name] of LINES) {
    for (const { labels, mean, max } of lines.filter((line) => line.name === metric)) {
      const member = labels[HOST_METRICS[metric].label ?? ''] ?? '';
      (charts[chart] ??= []).push({ name: name.replace('*', () => member), mean, max });
    }
  }
  return { ...axis, charts };
}

export async function readWorkloadUsage(
  host: HostRef,
  { kind, name }: { kind: 'container' | 'unit'; name: string },
  range: TimeRange,
): Promise<Output<typeof getContainerUsage>> {
  const metrics = [`kogut_${kind}_cpu_percent`, `kogut_${kind}_memory_bytes`] as const;
  const { axis, lines } = await readCells(host.id, await hostSeries(host, metrics, { [kind]: name }), range);
  const never = axis.x.map(() => null);
  const [cpu, memory] = metrics.map((metric) => lines.find((line) => line.name === metric));
  return {
    ...axis,
    cpu: cpu?.mean ?? never,
    cpuMax: cpu?.max ?? never,
    mem: memory?.mean ?? never,
    memMax: memory?.max ?? never,
  };
}
