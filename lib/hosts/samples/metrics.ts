import type { Metadata } from '@/lib/series/metadata';
import type { Sample, Workload } from '../frames/fields';
import { diskPercent, percentOf } from './shares';

type Value = number | null | undefined;
type Read<Item> = (item: Item) => Value;

/** Takes one series' value. `member` is the value of the metric's label, if it has one. */
type Put = (member: string, value: Value) => void;

interface Metric {
  /** What tells its series on one host apart. */
  label: string | null;
  help: string;
  read: (sample: Sample, put: Put) => void;
}

const ofHost = (help: string, read: Read<Sample>): Metric => ({
  label: null,
  help,
  read: (sample, put) => put('', read(sample)),
});

function ofEach<Item>(
  label: string,
  list: (sample: Sample) => Item[] | null | undefined,
  nameOf: (item: Item) => string,
) {
  return (help: string, read: Read<Item>): Metric => ({
    label,
    help,
    read: (sample, put) => list(sample)?.forEach((item) => put(nameOf(item), read(item))),
  });
}

const byName = ({ name }: { name: string }) => name;
const ofDisk = ofEach(
  'mount',
  (sample) => sample.disks,
  ({ mount }) => mount,
);
const ofDevice = ofEach(
  'device',
  (sample) => sample.io,
  ({ device }) => device,
);
const ofInterface = ofEach('interface', (sample) => sample.network, byName);
const ofSensor = ofEach(
  'sensor',
  (sample) => sample.temperatures,
  ({ sensor }) => sensor,
);
const ofGpu = ofEach(
  'gpu',
  (sample) => sample.gpus,
  ({ index }) => String(index),
);

const isRunning = ({ state }: Workload) => ['running', 'active', 'reloading'].includes(state);

function workloadMetrics<Kind extends 'container' | 'unit'>(kind: Kind) {
  const of = ofEach<Workload>(kind, (sample) => sample[`${kind}s`], byName);
  const metrics = {
    running: of('1 while it runs, otherwise 0', (one) => Number(isRunning(one))),
    healthy: of('1 while its health check passes, 0 while it fails', ({ health }) =>
      health === 'healthy' || health === 'unhealthy' ? Number(health === 'healthy') : null,
    ),
    cpu_percent: of('CPU time, in percent of one CPU', (one) => one.cpu),
    memory_bytes: of('Memory in use, without inactive page cache', (one) => one.memory),
    memory_limit_bytes: of('Its memory limit', (one) => one.memoryLimit),
    restarts_total: of('Restarts', (one) => one.restarts),
    oom_kills_total: of('Processes killed for lack of memory', (one) => one.oomKills),
  };
  return Object.fromEntries(
    Object.entries(metrics).map(([name, metric]) => [`kogut_${kind}_${name}`, metric]),
  ) as Record<`kogut_${Kind}_${keyof typeof metrics}`, Metric>;
}

export const HOST_METRICS = {
  kogut_host_cpu_percent: ofHost('Busy time of all CPUs', ({ cpu }) => cpu?.busy),
  kogut_host_cpu_user_percent: ofHost('CPU time in programs', ({ cpu }) => cpu?.user),
  kogut_host_cpu_system_percent: ofHost('CPU time in the kernel', ({ cpu }) => cpu?.system),
  kogut_host_cpu_iowait_percent: ofHost('CPU time spent waiting for disks', ({ cpu }) => cpu?.iowait),
  kogut_host_cpu_steal_percent: ofHost('CPU time taken by the hypervisor', ({ cpu }) => cpu?.steal),
  kogut_host_load1: ofHost('Load average over 1 minute', ({ load }) => load?.[0]),
  kogut_host_load5: ofHost('Load average over 5 minutes', ({ load }) => load?.[1]),
  kogut_host_load15: ofHost('Load average over 15 minutes', ({ load }) => load?.[2]),
  kogut_host_memory_percent: ofHost(
    'Share of memory in use',
    ({ memory }) => memory && percentOf(memory.used, memory.size),
  ),
  kogut_host_memory_used_bytes: ofHost('Memory in use', ({ memory }) => memory?.used),
  kogut_host_memory_cached_bytes: ofHost('Memory that holds caches', ({ memory }) => memory?.cached),
  kogut_host_memory_size_bytes: ofHost('All memory', ({ memory }) => memory?.size),
  kogut_host_swap_percent: ofHost(
    'Share of swap in use',
    ({ swap }) => swap && percentOf(swap.used, swap.size),
  ),
  kogut_host_swap_used_bytes: ofHost('Swap in use', ({ swap }) => (swap?.size ? swap.used : null)),
  kogut_host_swap_size_bytes: ofHost('All swap', ({ swap }) => swap?.size || null),
  kogut_host_pressure_cpu_percent: ofHost(
    'Time that a task waited for a CPU',
    ({ pressure }) => pressure?.cpu,
  ),
  kogut_host_pressure_memory_percent: ofHost(
    'Time that a task waited for memory',
    ({ pressure }) => pressure?.memory,
  ),
  kogut_host_pressure_io_percent: ofHost('Time that a task waited for I/O', ({ pressure }) => pressure?.io),
  kogut_host_oom_kills_total: ofHost('Processes killed for lack of memory', ({ oomKills }) => oomKills),
  kogut_host_disk_percent: ofDisk('Share of the disk in use, as df has it', diskPercent),
  kogut_host_disk_used_bytes: ofDisk('Disk space in use', (disk) => disk.used),
  kogut_host_disk_available_bytes: ofDisk('Disk space that programs can still use', (disk) => disk.available),
  kogut_host_disk_size_bytes: ofDisk('All disk space', (disk) => disk.size),
  kogut_host_disk_inodes_percent: ofDisk('Share of inodes in use', (disk) =>
    percentOf(disk.inodesUsed, disk.inodes),
  ),
  kogut_host_io_read_bytes_per_second: ofDevice('Reading from the device', (io) => io.read),
  kogut_host_io_written_bytes_per_second: ofDevice('Writing to the device', (io) => io.written),
  kogut_host_io_busy_percent: ofDevice('Time that the device was at work', (io) => io.busy),
  kogut_host_network_received_bytes_per_second: ofInterface('Incoming traffic', (one) => one.received),
  kogut_host_network_sent_bytes_per_second: ofInterface('Outgoing traffic', (one) => one.sent),
  kogut_host_network_errors_per_second: ofInterface('Packets with errors', (one) => one.errors),
  kogut_host_temperature_celsius: ofSensor('Temperature', (sensor) => sensor.celsius),
  kogut_host_gpu_percent: ofGpu('Busy time of the GPU', (gpu) => gpu.busy),
  kogut_host_gpu_memory_used_bytes: ofGpu('GPU memory in use', (gpu) => gpu.memoryUsed),
  kogut_host_gpu_memory_size_bytes: ofGpu('All GPU memory', (gpu) => gpu.memorySize),
  kogut_host_gpu_temperature_celsius: ofGpu('Temperature of the GPU', (gpu) => gpu.celsius),
  kogut_host_gpu_power_watts: ofGpu('Power that the GPU draws', (gpu) => gpu.watts),
  ...workloadMetrics('container'),
  ...workloadMetrics('unit'),
};

export type HostMetric = keyof typeof HOST_METRICS;

export const HOST_METADATA: Metadata[] = Object.entries(HOST_METRICS).map(([name, { help }]) => ({
  name,
  help,
  type: name.endsWith('_total') ? 'counter' : 'gauge',
  unit: /_(percent|bytes|bytes_per_second|celsius|watts)$/.exec(name)?.[1] ?? '',
}));
