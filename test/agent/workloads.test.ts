import { chmodSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { workloadCollectors } from '@/agent/workloads/collectors';
import { knownContainers } from '@/agent/workloads/known-containers';
import { ownerOfCgroup } from '@/agent/workloads/owners';
import { explainSocketFailure } from '@/agent/workloads/sockets';
import { sampleFrame } from '@/lib/hosts/frames/fields';
import { cgroupTree } from './cgroup-tree';
import { startDocker } from './docker-server';
import { standInSystemd } from './systemd';

const MB = 2 ** 20;
const LATER = '2026-01-01T01:00:00Z';
let root: string;
let clock: number;

beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), 'kogut-workloads-'));
  clock = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => clock);
});
afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  rmSync(root, { recursive: true });
});

/** Each beat comes ten seconds after the last, and must make a valid frame. */
function watch(source: string, sockets: string[] = []) {
  const machine = { root, sockets };
  const collector = workloadCollectors(machine).find(({ name }) => name === source)!;
  async function beat(signal = new AbortController().signal) {
    clock += 10_000;
    const collected = await collector.collect(signal);
    expect(JSON.stringify([collected, knownContainers(machine)])).not.toContain('hunter2');
    const sample = sampleFrame.parse(collected);
    const list = sample.containers ?? sample.units ?? null;
    return {
      list,
      problems: sample.problems ?? [],
      of: Object.fromEntries((list ?? []).map((one) => [one.name, one])),
    };
  }
  return { machine, beat };
}

async function engine(flavour: 'docker' | 'podman' = 'docker') {
  const docker = await startDocker(join(root, `${flavour}.sock`), flavour);
  onTestFinished(() => docker.stop());
  return docker;
}

async function withDocker(version: 1 | 2 = 2, flavour: 'docker' | 'podman' = 'docker') {
  const docker = await engine(flavour);
  return { docker, tree: cgroupTree(root, version), ...watch('containers', [docker.socket]) };
}

describe('containers', () => {
  test.each([
    [2, '/system.slice/docker-ID.scope', null],
    [1, '/docker/ID', null],
    [1, '/shop.slice/docker-ID.scope', ''],
    [2, '/user.slice/user-1000.slice/user@1000.service/user.slice/libpod-ID.scope', '/container'],
  ] as const)(
    'cgroups v%i at %s give CPU, and memory without the page cache',
    async (version, layout, child) => {
      const { docker, tree, beat } = await withDocker(version);
      const { id, pid } = docker.add('web');
      const path = layout.replace('ID', id);
      if (child !== null) tree.place(pid, path + child);
      tree.set(path, { cpuSeconds: 500, memory: 900 * MB, cache: 800 * MB });
      expect((await beat()).of.web).toMatchObject({ cpu: null, memory: 100 * MB, memoryLimit: null });
      tree.set(path, { cpuSeconds: 515, memory: 900 * MB, cache: 700 * MB, limit: 1024 * MB, oomKills: 2 });
      docker.requests.length = 0;
      expect((await beat()).of.web).toMatchObject({
        cpu: 150,
        memory: 200 * MB,
        memoryLimit: 1024 * MB,
        oomKills: 2,
      });
      expect(docker.requests).toEqual(['/containers/json?all=1']);
    },
  );

  test.each(['inactive_file', 'total_inactive_file'])(
    'stats with %s stand in for an unseen cgroup',
    async (key) => {
      const { docker, beat } = await withDocker();
      const stats = (seconds: number) => ({
        cpu_stats: { cpu_usage: { total_usage: seconds * 1e9 } },
        memory_stats: { usage: 900 * MB, limit: 64_000 * MB, stats: { [key]: 800 * MB } },
      });
      const web = docker.add('web', { stats: stats(4) });
      await beat();
      web.stats = stats(6);
      expect((await beat()).of.web).toMatchObject({ cpu: 20, memory: 100 * MB, memoryLimit: null });
    },
  );

  test('a restart or a re-creation is a new baseline', async () => {
    const { docker, tree, beat } = await withDocker();
    const web = docker.add('web');
    tree.set(`/docker/${web.id}`, { cpuSeconds: 1 });
    await beat();
    Object.assign(web, { restarts: 1, startedAt: LATER, status: 'Up 4 seconds' });
    tree.set(`/docker/${web.id}`, { cpuSeconds: 3 });
    expect((await beat()).of.web).toMatchObject({ cpu: null, restarts: 1 });
    tree.set(`/docker/${web.id}`, { cpuSeconds: 4 });
    expect((await beat()).of.web?.cpu).toBe(10);
    docker.containers.clear();
    tree.set(`/docker/${docker.add('web').id}`, { cpuSeconds: 9000 });
    expect((await beat()).list).toMatchObject([{ name: 'web', cpu: null, restarts: 0 }]);
  });

  test('an OOM kill counts once, seen or not before the restart', async () => {
    const { docker, beat } = await withDocker();
    const web = docker.add('web');
    await beat();
    Object.assign(web, { state: 'restarting', exitCode: 137, oomKilled: true, oomEvents: 1, restarts: 1 });
    expect((await beat()).of.web).toMatchObject({
      state: 'restarting',
      exitCode: 137,
      oomKills: 1,
      memory: null,
    });
    Object.assign(web, { state: 'running', status: 'Up 1 second', oomKilled: false, startedAt: LATER });
    expect((await beat()).of.web).toMatchObject({ exitCode: null, oomKills: 1 });
    Object.assign(web, { restarts: 2, startedAt: '2026-01-01T01:00:10Z' });
    expect((await beat()).of.web).toMatchObject({ restarts: 2, oomKills: 2 });
  });

  test.each(['docker', 'podman'] as const)('health as %s tells it', async (flavour) => {
    const { docker, beat } = await withDocker(2, flavour);
    const web = docker.add('web', { health: 'starting' });
    docker.add('plain');
    expect((await beat()).of).toMatchObject({ web: { health: 'starting' }, plain: { health: null } });
    web.health = 'unhealthy';
    await beat();
    expect((await beat()).of.web?.health).toBe('unhealthy');
    web.state = 'exited';
    expect((await beat()).of.web).toMatchObject({ state: 'exited', health: null, exitCode: 0 });
  });

  test('names outlast deploys, and containers of no interest are left out', async () => {
    const { docker, beat } = await withDocker();
    const task = 'x1'.repeat(12) + 'z';
    docker.add(`shop_api.1.${task}`, { image: `api:2@sha256:${'a'.repeat(64)}` });
    docker.add(`shop_log.${task}.${task}`);
    docker.add('0123456789ab_shop-db-1');
    docker.add(`app-web-${'a'.repeat(40)}`);
    docker.add(`app-web-${'b'.repeat(40)}`);
    docker.add('crashed', { state: 'exited', status: 'Exited (1) 3 hours ago', exitCode: 1 });
    docker.add('old', { state: 'exited', status: 'Exited (1) 3 weeks ago', exitCode: 1 });
    docker.add('done', { state: 'exited', status: 'Exited (0) 3 seconds ago' });
    docker.add('unstarted', { state: 'created', status: 'Created' });
    const { of } = await beat();
    expect(Object.keys(of)).toEqual([
      'shop_api.1',
      'shop_log',
      'shop-db-1',
      'app-web',
      'app-web~2',
      'crashed',
    ]);
    expect(of['shop_api.1']?.image).toBe('api:2');
  });

  test('a Swarm task that crashes is a restart, and one that is replaced is not', async () => {
    const { docker, beat } = await withDocker();
    let task = docker.add(`api.1.${'0'.repeat(25)}`);
    const restarts = [];
    for (const exitCode of [1, 143, 2]) {
      Object.assign(task, { state: 'exited', exitCode });
      task = docker.add(`api.1.${String(exitCode).padStart(25, '0')}`);
      restarts.push((await beat()).list?.map((one) => [one.state, one.restarts]));
    }
    expect(restarts).toEqual([[['running', 1]], [['running', 1]], [['running', 2]]]);
  });

  test('one that vanishes, fails or hangs costs the others nothing', async () => {
    const { docker, tree, beat } = await withDocker();
    tree.set(`/docker/${docker.add('web').id}`, { memory: MB });
    docker.add('gone', { fault: 404 });
    docker.add('broken', { fault: 500 });
    expect((await beat()).list).toMatchObject([
      { memory: MB },
      { name: 'broken', state: 'running', memory: null },
    ]);
    const { id } = docker.add('stuck', { fault: 'hang' });
    const patience = new AbortController();
    const reading = beat(patience.signal);
    await expect.poll(() => docker.requests.join()).toContain(id);
    patience.abort();
    expect((await reading).of).toMatchObject({ web: { memory: MB }, stuck: { state: 'running' } });
  });

  test('a hung engine is a problem, and loses neither its containers nor the other engine', async () => {
    const [docker, podman] = [await engine(), await engine('podman')];
    symlinkSync(podman.socket, join(root, 'link.sock'));
    docker.add('web');
    podman.add('db', { state: 'exited', exitCode: 1 });
    const { beat } = watch('containers', [docker.socket, podman.socket, join(root, 'link.sock')]);
    expect((await beat()).list).toHaveLength(2);
    docker.fault = 500;
    expect(await beat()).toMatchObject({
      list: { length: 2 },
      problems: [{ message: expect.stringContaining('500') }],
    });
    docker.fault = podman.fault = 'hang';
    const late = { message: expect.stringContaining('did not answer in time') };
    expect(await beat(AbortSignal.timeout(20))).toMatchObject({ list: null, problems: [late, late] });
  });

  test('no socket is no problem, and a closed one says what to do', async () => {
    expect(await watch('containers', [join(root, 'none.sock')]).beat()).toMatchObject({
      list: null,
      problems: [],
    });
    const { docker, beat } = await withDocker();
    chmodSync(docker.socket, 0);
    // No permission stops root.
    const message =
      process.getuid?.() === 0
        ? explainSocketFailure(docker.socket, { code: 'EACCES' })
        : (await beat()).problems[0]?.message;
    expect(message).toContain('usermod -aG docker kogut-agent');
  });

  test('discovery learns ports, addresses and owners', async () => {
    const { docker, machine, beat } = await withDocker();
    const ports = [
      { IP: '127.0.0.1', PublicPort: 8080, PrivatePort: 80, Type: 'tcp' },
      { PublicPort: 53, PrivatePort: 53, Type: 'udp' },
      { PrivatePort: 443, Type: 'tcp' },
    ];
    const { id, pid } = docker.add('web', { ports });
    await beat();
    const known = knownContainers(machine);
    expect(known).toMatchObject([
      {
        id,
        pid,
        addresses: ['172.17.0.2'],
        ports: [{ address: '127.0.0.1', port: 8080, containerPort: 80 }],
      },
    ]);
    const cgroups = [
      `0::/system.slice/docker-${id}.scope\n`,
      '3:cpu:/\n1:name=systemd:/system.slice/system-postgresql.slice/postgresql@16-main.service\n',
      `/system.slice/pod.service/libpod-payload-${'f'.repeat(64)}`,
      '/user.slice/user-1000.slice/session-3.scope',
    ];
    expect(cgroups.map((cgroup) => ownerOfCgroup(cgroup, known))).toEqual([
      { kind: 'container', name: 'web' },
      { kind: 'unit', name: 'postgresql@16-main.service' },
      null,
      null,
    ]);
  });
});

describe('units', () => {
  const API = '/system.slice/api.service';

  function withSystemd(version: 1 | 2 = 2) {
    const systemd = standInSystemd(root);
    vi.stubEnv('PATH', `${systemd.bin}:${process.env.PATH}`);
    const tree = cgroupTree(root, version);
    const { beat } = watch('units');
    return { systemd, tree, beat, twoBeats: () => beat().then(() => beat()) };
  }

  test('no systemd is no problem', async () => {
    expect(await watch('units').beat()).toMatchObject({ list: null, problems: [] });
  });

  test('a unit is followed as it runs, restarts, fails and stops', async () => {
    const { systemd, tree, beat, twoBeats } = withSystemd();
    systemd.set('api.service');
    tree.set(API, { cpuSeconds: 1 });
    await twoBeats();
    tree.set(API, { cpuSeconds: 2, memory: 30 * MB, cache: 10 * MB, limit: 64 * MB });
    expect((await beat()).list).toMatchObject([
      { state: 'active', cpu: 10, memory: 20 * MB, memoryLimit: 64 * MB },
    ]);
    expect(systemd.calls().map((call) => call.split(' ')[1])).toEqual(['list-units', 'show', 'list-units']);

    systemd.set('api.service', 'active running', { invocation: 'second', NRestarts: 1 });
    expect((await twoBeats()).list).toMatchObject([{ state: 'active', restarts: 1, cpu: null }]);

    tree.remove(API);
    const killed = {
      invocation: 'second',
      NRestarts: 1,
      Result: 'oom-kill',
      ExecMainCode: 2,
      ExecMainStatus: 9,
    };
    systemd.set('api.service', 'activating auto-restart', killed);
    expect((await twoBeats()).list).toMatchObject([
      { state: 'restarting', exitCode: 137, oomKills: 1, memory: null },
    ]);

    systemd.set('api.service', 'failed failed', {
      invocation: 'third',
      NRestarts: 5,
      ExecMainCode: 1,
      ExecMainStatus: 3,
    });
    expect((await twoBeats()).list).toMatchObject([
      { state: 'failed', restarts: 5, exitCode: 3, oomKills: 1 },
    ]);

    systemd.stop('api.service');
    expect((await twoBeats()).list).toMatchObject([{ state: 'inactive' }]);
    clock += 3_600_000;
    expect((await beat()).list).toEqual([]);
  });

  test('finished, transient and per-connection units make no series', async () => {
    const { systemd, beat } = withSystemd();
    const kept = ['postgresql@16-main.service', 'getty@tty1.service', 'fsck@dev-by\\x2duuid.service'];
    const passing = [
      'sshd@12-10.0.0.1:22-10.0.0.2:50312.service',
      'sshd@3-4097-::1:22-::1:50312.service',
      'systemd-coredump@0-812-0.service',
      'run-r0123456789abcdef.service',
      'deploy-4711.service',
    ];
    for (const name of [...kept, ...passing]) systemd.set(name);
    systemd.markTransient('deploy-4711.service');
    systemd.set('keyboard-setup.service', 'active exited');
    expect(Object.keys((await beat()).of)).toEqual(kept);
  });

  test.each([1, 2] as const)(
    'cgroups v%i stand in for systemctl, and a failed unit stays failed',
    async (version) => {
      const { systemd, tree, beat, twoBeats } = withSystemd(version);
      systemd.set('backup.service', 'failed failed');
      await beat();
      systemd.breakBus();
      tree.set('/system.slice/system-db.slice/db@main.service', { memory: MB });
      expect(await twoBeats()).toMatchObject({
        of: {
          'backup.service': { state: 'failed' },
          'db@main.service': { state: 'active', memory: MB, restarts: null },
        },
        problems: [{ source: 'units', message: expect.stringContaining('Failed to connect to bus') }],
      });
    },
  );

  test('past the limit, a failed unit is still reported', async () => {
    const { systemd, beat } = withSystemd();
    for (let index = 0; index < 500; index++) systemd.set(`worker@${index}.service`);
    systemd.set('zebra.service', 'failed failed');
    expect(await beat()).toMatchObject({
      list: { length: 500 },
      of: { 'zebra.service': { state: 'failed' } },
      problems: [{ message: expect.stringContaining('500 of 501') }],
    });
  });
});
