import type { Facts, Sample, Workload } from '@/lib/hosts/frames/fields';

const GIB = 2 ** 30;
const CONTAINERS = 20;

const around = (mean: number) => Math.round(mean * (50 + 100 * Math.random())) / 100;
const bytesAround = (mean: number) => Math.round((mean * (0.99 + Math.random() / 50)) / 4096) * 4096;

export const factsOf = (hostname: string, everyMs: number): Facts => ({
  hostname,
  os: 'Debian GNU/Linux 12 (bookworm)',
  kernel: '6.1.0-25-amd64',
  arch: 'x64',
  cpuModel: 'AMD EPYC 7763 64-Core Processor',
  cpus: 8,
  instanceType: 'm6a.2xlarge',
  addresses: ['10.0.0.5'],
  bootId: hostname,
  uptimeSeconds: 86_400,
  agentVersion: 'bench',
  everyMs,
});

const containerOf = (index: number): Workload => ({
  name: `shop-service${index}-1`,
  state: 'running',
  health: index % 2 ? 'healthy' : null,
  image: `registry.example.test/shop/service${index}:1.4.2`,
  restarts: 0,
  oomKills: 0,
  cpu: around(8),
  memory: bytesAround(GIB / 4),
  memoryLimit: index % 2 ? GIB : null,
});

export const sampleNow = (): Sample => ({
  cpu: { busy: around(30), user: around(22), system: around(6), iowait: around(1), steal: around(0.2) },
  load: [around(2), around(2), around(2)],
  memory: { size: 32 * GIB, used: bytesAround(12 * GIB), cached: bytesAround(9 * GIB) },
  swap: { size: 2 * GIB, used: 0 },
  pressure: { cpu: around(2), memory: 0, io: around(0.5) },
  oomKills: 0,
  disks: ['/', '/var/lib/docker'].map((mount) => ({
    mount,
    device: '/dev/nvme0n1p1',
    type: 'ext4',
    size: 200 * GIB,
    used: 80 * GIB,
    available: 110 * GIB,
    inodes: 13_000_000,
    inodesUsed: 400_000,
  })),
  io: [{ device: 'nvme0n1', read: around(2e5), written: around(3e6), busy: around(4) }],
  network: [{ name: 'eth0', received: around(2e6), sent: around(5e6), errors: 0 }],
  temperatures: [{ sensor: 'k10temp Tctl', celsius: around(40) }],
  containers: Array.from({ length: CONTAINERS }, (_, index) => containerOf(index)),
});
