import { randomUUID } from 'node:crypto';
import { findHost } from '@/lib/hosts/find';

export const GIB = 2 ** 30;

export const factsOf = (changes = {}) => ({
  hostname: 'web-1',
  os: 'Debian 12',
  kernel: '6.1.0',
  arch: 'x64',
  cpuModel: 'A CPU',
  cpus: 4,
  instanceType: null,
  addresses: ['10.0.0.5'],
  bootId: 'a-boot-of-its-own',
  uptimeSeconds: 3600,
  agentVersion: '0.1.0',
  everyMs: 10_000,
  ...changes,
});

export const cpuOf = (busy) => ({ busy, user: busy, system: 0, iowait: 0, steal: 0 });

export const diskOf = (mount, percent) => ({
  mount,
  device: '/dev/sda1',
  type: 'ext4',
  size: 100 * GIB,
  used: percent * GIB,
  available: (100 - percent) * GIB,
  inodes: 1000,
  inodesUsed: 10,
});

export const workloadOf = (name, changes = {}) => ({
  name,
  state: 'running',
  health: null,
  image: null,
  restarts: 0,
  oomKills: 0,
  cpu: 5,
  memory: GIB,
  memoryLimit: null,
  ...changes,
});

export const sampleOf = (changes = {}) => ({
  cpu: cpuOf(10),
  load: [0.5, 0.4, 0.3],
  memory: { size: 8 * GIB, used: 2 * GIB, cached: GIB },
  disks: [diskOf('/', 40)],
  network: [{ name: 'eth0', received: 1000, sent: 2000, errors: 0 }],
  ...changes,
});

export const frameOf = (type, data, ageMs = 0) => ({ type, ageMs, data });

/** Adds a host through the API, and speaks as its agent. */
export async function addHost(kogut, name) {
  const { status, body } = await kogut.admin.post('/api/v1/hosts', { name });
  if (status !== 201) throw new Error(`${status}: ${JSON.stringify(body)}`);
  const client = kogut.client({ authorization: `Bearer ${body.token}` });
  const deliver = (frames, id: string = randomUUID()) => client.post('/agent/v1/frames', { id, frames });
  return {
    ...(await findHost(['default'], body.name)),
    token: body.token,
    client,
    deliver,
    send: (type, data, ageMs = 0) => deliver([frameOf(type, data, ageMs)]),
  };
}
