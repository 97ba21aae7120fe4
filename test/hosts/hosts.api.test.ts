import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { db } from '@/lib/platform/database/client';
import { MINUTE, SECOND } from '@/lib/platform/duration';
import { useKogut } from '../support/kogut';
import { addHost, cpuOf, diskOf, factsOf, frameOf, GIB, sampleOf, workloadOf } from './support';

const kogut = useKogut();

const read = async (path) => (await kogut.admin.get(`/api/v1/hosts${path}`)).body;

async function query(promql) {
  const { body } = await kogut.admin.get(`/prometheus/api/v1/query?query=${encodeURIComponent(promql)}`);
  return body.data.result.map(({ value }) => Number(value[1]));
}

async function exposed(name) {
  const { body } = await kogut.admin.get('/metrics');
  return Number(
    body
      .split('\n')
      .find((line) => line.startsWith(`${name} `))
      .slice(name.length),
  );
}

const postBytes = (host, body, headers = {}) =>
  fetch(`${kogut.web.nextUrl()}/agent/v1/frames`, {
    method: 'POST',
    body,
    headers: { ...host.client.credentials, ...headers },
  });

test('a host is pending until its first sample, which shows in the list, PromQL and search', async () => {
  const host = await addHost(kogut, ' Büro #1? 100% ');
  const path = `/${encodeURIComponent('Büro #1? 100%')}`;
  expect(await read(path)).toMatchObject({
    status: 'pending',
    cpu: null,
    alerts: { cpu: 90, fromFile: false },
  });

  const sample = sampleOf({
    cpu: cpuOf(12.3456),
    disks: [diskOf('/', 40), diskOf('/snap/core', 85)],
    containers: [workloadOf('db')],
  });
  expect((await host.deliver([frameOf('facts', factsOf()), frameOf('sample', sample)])).status).toBe(204);
  expect(await read(path)).toMatchObject({
    status: 'up',
    cpu: 12.35,
    memory: 25,
    disk: 85,
    os: 'Debian 12',
    containers: 1,
    sample,
  });
  expect(await query('kogut_host_cpu_percent{host="Büro #1? 100%"}')).toEqual([12.35]);
  expect(await query('kogut_container_memory_bytes{container="db"}')).toEqual([GIB]);
  expect(
    (await kogut.admin.get('/prometheus/api/v1/metadata')).body.data.kogut_host_cpu_percent[0].type,
  ).toBe('gauge');
  expect((await kogut.admin.get('/api/v1/search?q=ro%20%23')).body.hosts).toEqual([
    { project: 'default', name: host.name, status: 'up' },
  ]);
  expect(await exposed('kogut_agents_connected')).toBe(1);

  await kogut.admin.put(`/api/v1/hosts${path}/alerts`, { cpu: null, ignoreMounts: ['/snap/'] });
  expect(await read(path)).toMatchObject({ disk: 40, alerts: { cpu: null, memory: 90 } });
  for (const name of ['', '..', 'a/b', 'a\0'])
    expect((await kogut.admin.post('/api/v1/hosts', { name })).status).toBe(422);
});

test('a host token works only for frames, and only until it is replaced', async () => {
  const old = await addHost(kogut, 'rotated');
  expect((await old.deliver([])).status).toBe(204);
  expect((await old.client.get('/api/v1/hosts')).status).toBe(401);
  expect((await old.client.post('/v1/metrics', {})).status).toBe(401);
  for (const other of [kogut.admin, await kogut.token('agent')]) {
    expect((await other.post('/agent/v1/frames', { id: 'a', frames: [] })).status).toBe(401);
  }
  const { body } = await kogut.admin.post('/api/v1/hosts', { name: 'rotated' });
  expect(body).toMatchObject({ replaced: true, install: expect.stringContaining(body.token) });
  expect((await old.deliver([])).status).toBe(401);
});

test('a resend writes nothing, and a backlog fills history without looking current', async () => {
  const host = await addHost(kogut, 'away');
  const sampleAt = (ageMs, busy) =>
    frameOf(
      'sample',
      sampleOf({ cpu: cpuOf(busy), units: ageMs > 30 * MINUTE ? [workloadOf('a@b.service')] : [] }),
      ageMs,
    );
  await host.deliver([sampleAt(50 * MINUTE, 20)]);
  expect(await read('/away')).toMatchObject({ status: 'down', cpu: null });

  await host.deliver([sampleAt(0, 7)], 'newest');
  expect((await host.deliver([sampleAt(0, 99)], 'newest')).status).toBe(204);
  await host.deliver(Array.from({ length: 364 }, (_, i) => sampleAt((i + 1) * 10 * SECOND, 20)));
  expect(await read('/away')).toMatchObject({ status: 'up', cpu: 7 });
  expect(await query('max_over_time(kogut_host_cpu_percent{host="away"}[2h])')).toEqual([20]);

  const [busy] = (await read('/away/charts?range=1h')).charts.cpu;
  expect(busy.mean).not.toContain(null);
  for (const range of ['24h', '30d', '1y']) {
    expect((await read(`/away/charts?range=${range}`)).charts.cpu[0].max).toContain(20);
  }
  const usage = await read('/away/units/a%40b.service?range=1h');
  expect([usage.mem[0], usage.cpuMax[0], usage.mem.at(-1)]).toEqual([GIB, 5, null]);
});

test('what is malformed or unknown is skipped, and the rest is kept', async () => {
  const host = await addHost(kogut, 'odd');
  const unknownBefore = await exposed('kogut_agent_unknown_frames_total');
  const containers = [workloadOf('a\0b\ud800'), { name: 5 }, workloadOf('fine')];
  const { status } = await host.deliver([
    null,
    frameOf('constructor', {}),
    frameOf('facts', 'nonsense'),
    frameOf('sample', sampleOf(), 1e300),
    frameOf('sample', sampleOf({ memory: { size: 'much' }, load: [1, 'x', 3], containers })),
  ]);
  expect(status).toBe(204);
  expect(await read('/odd')).toMatchObject({ cpu: 10, memory: null, containers: 2, facts: null });
  expect(await query('kogut_container_running{host="odd"}')).toEqual([1, 1]);
  await expect.poll(() => exposed('kogut_agent_unknown_frames_total')).toBe(unknownBefore + 1);
});

test('a body may be gzipped, and is at most 4 MiB either way', async () => {
  const host = await addHost(kogut, 'zipped');
  const body = JSON.stringify({ id: 'z', frames: [frameOf('sample', sampleOf())] });
  const zipped = { 'content-encoding': 'gzip' };
  expect((await postBytes(host, gzipSync(body.padEnd(4 * 2 ** 20 + 1)), zipped)).status).toBe(413);
  expect(await (await postBytes(host, '{')).json()).toMatchObject({
    status: 400,
    detail: 'the body is not valid JSON',
  });
  expect((await postBytes(host, gzipSync(body), zipped)).status).toBe(204);
  expect((await read('/zipped')).status).toBe('up');
});

test('throwaway containers get a bounded number of series, which are deleted with the host', async () => {
  const active = async () => Number((await db().$client`select sum(leases) from series_usage`)[0].sum);
  const before = await active();
  const host = await addHost(kogut, 'builder');
  const bare = { restarts: null, oomKills: null, cpu: null, memory: null };
  const jobs = (round) => Array.from({ length: 400 }, (_, i) => workloadOf(`job-${round}-${i}`, bare));
  await host.deliver([0, 1, 2].map((round) => frameOf('sample', { containers: jobs(round) })));
  expect(await query('count(kogut_container_running{host="builder"})')).toEqual([1000]);

  expect((await kogut.admin.delete('/api/v1/hosts/builder')).status).toBe(204);
  expect(await query('{host="builder"}')).toEqual([]);
  expect(await active()).toBe(before);
  expect((await host.send('sample', sampleOf())).status).toBe(401);
  await (await addHost(kogut, 'builder')).send('sample', { containers: jobs(0) });
  expect(await query('count(kogut_container_running{host="builder"})')).toEqual([400]);
});

test.runIf(process.platform === 'linux')(
  "a host on kogut's machine is a warning until something watches kogut",
  async () => {
    const sharedHost = async () => (await kogut.admin.get('/api/v1/warnings')).body.sharedHost;
    expect(await sharedHost()).toBeNull();
    const bootId = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim();
    await (await addHost(kogut, 'this-one')).send('facts', factsOf({ bootId }));
    expect(await sharedHost()).toBe('this-one');
    await kogut.admin.put('/api/v1/watchdog/heartbeat-url', { url: `${kogut.web.nextUrl()}/healthz` });
    expect(await sharedHost()).toBeNull();
  },
);
