import { rmSync, symlinkSync } from 'node:fs';
import os from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { readFacts } from '@/agent/machine/facts';
import { counterRates } from '@/agent/machine/rates';
import { inside, machineOf } from './machine-tree';

const SEEDED = { seed: 7, numRuns: 40 };

test('a machine that lacks a source has neither its figure nor a problem', async () => {
  const { read, sources } = machineOf();
  for (const source of sources) expect(await read(source)).toEqual({});
});

describe('rates', () => {
  test('a counter that is new, resets, wraps, leaps or returns gives a baseline', () => {
    const start = counterRates();
    const values = [5000, 6000, 10, 110, 2 ** 32 - 5, 20, 30, undefined, 40, 40];
    const rates = values.map((value, second) => start(second * 1000)(value ? 'a' : 'b', value ?? 0, 1e6));
    expect(rates).toEqual([null, 1000, null, 100, null, null, 10, null, null, 0]);
  });

  test('no readings give a negative or impossible rate', () => {
    fc.assert(
      fc.property(fc.array(fc.tuple(fc.nat(3), fc.oneof(fc.nat(500), fc.double()))), (readings) => {
        const start = counterRates();
        let at = 0;
        for (const [seconds, value] of readings) {
          const rate = start((at += seconds * 1000))('a', value, 100);
          expect(rate === null || (rate >= 0 && rate <= 100)).toBe(true);
        }
      }),
      SEEDED,
    );
  });
});

describe('CPU', () => {
  const stat = (...cpus) => ({
    'proc/stat': ['cpu  1 1 1 1', ...cpus.map((ticks, i) => ticks && `cpu${i} ${ticks}`), 'ctxt 5'].join(
      '\n',
    ),
  });

  test('shares count guests once and leave iowait out of busy', async () => {
    const { read } = machineOf(stat('0 0 0 0 0 0 0 0 0 0'));
    expect((await read('cpu')).cpu.busy).toBeNull();
    const { cpu } = await read('cpu', stat('300 100 50 350 100 20 30 50 200 50'));
    expect(cpu).toEqual({ busy: 55, user: 40, system: 10, iowait: 10, steal: 5 });
  });

  test('iowait may fall', async () => {
    const { read } = machineOf(stat('0 0 0 100 100 0 0 0'));
    await read('cpu');
    expect((await read('cpu', stat('25 0 0 215 60 0 0 0'))).cpu).toMatchObject({ busy: 25, iowait: 0 });
  });

  test('a CPU that comes or goes changes nothing, and a reboot is a baseline', async () => {
    const { read } = machineOf(stat('100 0 0 100', '5000 0 0 0'));
    await read('cpu');
    expect((await read('cpu', stat('110 0 0 190', '', '9000 0 0 0'))).cpu.busy).toBe(10);
    expect((await read('cpu', stat('1 0 0 1'))).cpu.busy).toBeNull();
    expect((await read('cpu', stat('4 0 0 2'))).cpu.busy).toBe(75);
  });

  test('shares add up whatever the counters do', async () => {
    const { read } = machineOf();
    const ticks = fc.array(fc.nat(20), { minLength: 8, maxLength: 8 });
    await fc.assert(
      fc.asyncProperty(ticks, ticks, async (from, steps) => {
        await read('cpu', stat(from.map((n) => n + 2).join(' ')));
        const { cpu } = await read('cpu', stat(from.map((n, i) => n + steps[i]).join(' ')));
        expect(cpu.user + cpu.system + cpu.steal).toBeCloseTo(cpu.busy ?? 0, 1);
        expect(cpu.busy + cpu.iowait).toBeLessThan(100.02);
      }),
      SEEDED,
    );
  });

  test('load, OOM kills and pressure', async () => {
    const stalled = (total) => ({
      'proc/pressure/io': `some avg10=0.00 total=${total}\nfull avg10=0.00 total=1`,
    });
    const { read } = machineOf({
      'proc/loadavg': '0.52 1.00 12.25 1/90 7',
      'proc/vmstat': 'pgfault 9\noom_kill 3',
    });
    expect(await read('pressure', stalled(1e6))).toEqual({ pressure: { cpu: null, memory: null, io: null } });
    expect((await read('pressure', stalled(3.5e6))).pressure.io).toBe(25);
    expect(await read('load')).toEqual({ load: [0.52, 1, 12.25] });
    expect(await read('oom')).toEqual({ oomKills: 3 });
    await expect(read('load', { 'proc/loadavg': '' })).rejects.toThrow('/proc/loadavg');
  });
});

describe('memory', () => {
  const BASE = { MemTotal: 1000, MemFree: 100, Buffers: 10, SwapCached: 7, Cached: 500, SReclaimable: 40 };
  const arc = (size) =>
    `name type data\nc_min    4    ${50 * 1024}\nhdr_size 4 1\nsize     4    ${size * 1024}`;

  test.each([
    ['is total less available', { MemAvailable: 600 }, '', 400, 550],
    ['leaves out what ZFS gives back', { MemAvailable: 600 }, arc(250), 200, 750],
    ["ignores an outer machine's ZFS", { MemAvailable: 600 }, arc(9000), 400, 550],
    ["ignores an outer machine's MemAvailable", { MemAvailable: 9000 }, '', 350, 550],
    ['is worked out without MemAvailable', {}, '', 350, 550],
  ])('used %s', async (_, more, arcstats, used, cached) => {
    const lines = Object.entries({ ...BASE, ...more, SwapTotal: 80, SwapFree: 60 }).map(
      ([k, v]) => `${k}:   ${v} kB`,
    );
    const { read } = machineOf({ 'proc/meminfo': lines.join('\n'), 'proc/spl/kstat/zfs/arcstats': arcstats });
    expect(await read('memory')).toEqual({
      memory: { size: 1000 * 1024, used: used * 1024, cached: cached * 1024 },
      swap: { size: 80 * 1024, used: 20 * 1024 },
    });
  });
});

test('disk I/O counts each whole disk once', async () => {
  const whole = ['sda', 'nvme0n1', 'cciss/c0d0', 'nvme0c0n1', 'dm-0', 'md127', 'loop3', 'zram0', 'zd16'];
  const stats = (n) => ({
    'proc/diskstats': [...whole, 'sda1', 'nvme0n1p1']
      .map((name) => `   8  0 ${name} 1 0 ${n * 20} 0 1 0 ${n * 40} 0 0 ${n * 2500} 0`)
      .join('\n'),
  });
  const { read } = machineOf(
    inside('sys/block', Object.fromEntries(whole.map((name) => [name.replace('/', '!'), '']))),
  );
  await read('io', stats(5));
  const { io } = await read('io', stats(6));
  expect(io).toEqual(whole.slice(0, 3).map((device) => ({ device, read: 1024, written: 2048, busy: 25 })));
  expect((await read('io', stats(1))).io[0]).toEqual({
    device: 'sda',
    read: null,
    written: null,
    busy: null,
  });
});

describe('network', () => {
  const traffic = (names, n) =>
    Object.assign(
      {},
      ...names.map((name) =>
        inside(`sys/class/net/${name}/statistics`, {
          rx_bytes: n * 1000,
          tx_bytes: n * 50,
          rx_errors: n,
          tx_errors: n,
        }),
      ),
    );

  test('only physical interfaces count, and a replaced one starts anew', async () => {
    const names = ['lo', 'eno1', 'eno1.20', 'bond0', 'docker0', 'veth1a', 'wg0', 'enP1s1'];
    const { read } = machineOf(
      inside('sys/class/net', {
        'eno1/device': '',
        'eno1/master/bonding': '',
        'eno2/device': '',
        'enP1s1/device': '',
        'enP1s1/master/device': '',
        bonding_masters: 'bond0',
      }),
    );
    await read('network', traffic(names, 1));
    expect((await read('network', traffic(names, 2))).network).toEqual([
      { name: 'eno1', received: 100, sent: 5, errors: 0.2 },
    ]);
    const replaced = await read('network', { ...traffic(names, 900), 'sys/class/net/eno1/ifindex': 9 });
    expect(replaced.network[0].received).toBeNull();
  });

  test("a container's eth0 counts", async () => {
    const { network } = await machineOf(traffic(['lo', 'eth0', 'tunl0'], 1)).read('network');
    expect(network.map(({ name }) => name)).toEqual(['eth0']);
  });
});

test('temperatures have steady names, and bogus or sleeping sensors are left alone', async () => {
  const chip = (n, files) => inside(`sys/class/hwmon/hwmon${n}`, files);
  const { read, root } = machineOf({
    ...chip(0, { name: 'coretemp', temp1_input: 54_321, temp1_label: 'Package id 0' }),
    ...chip(1, { name: 'nvme', temp1_input: 38_000, temp1_label: 'Composite' }),
    ...chip(2, { name: 'nvme', temp1_input: 39_000, temp1_label: 'Composite' }),
    ...chip(3, {
      name: 'it87',
      temp1_input: -128_000,
      temp2_input: 127_000,
      temp3_input: 0,
      temp4_input: 31_000,
    }),
    ...chip(3, { temp5_input: 99_000, temp5_fault: 1, 'temp6_input/unreadable': '' }),
    ...chip(4, { name: 'drivetemp', temp1_input: 30_000, 'device/block/sda/queue/rotational': 1 }),
    ...chip(5, { name: 'drivetemp', temp1_input: 29_000, 'device/block/sdb/queue/rotational': 0 }),
    ...chip(6, { name: 'amdgpu', temp1_input: 40_000, 'device/power/runtime_status': 'suspended' }),
    ...chip(7, { name: 'cpu_thermal', temp1_input: 47_000 }),
    ...inside('sys/class/thermal/thermal_zone0', { type: 'cpu-thermal', temp: 47_000 }),
    ...inside('sys/class/thermal/thermal_zone1', { type: 'soc', temp: 45_500 }),
    ...inside('sys/devices', { 'nvme0/model': '', 'nvme1/model': '' }),
  });
  symlinkSync(join(root, 'sys/devices/nvme1'), join(root, 'sys/class/hwmon/hwmon1/device'));
  symlinkSync(join(root, 'sys/devices/nvme0'), join(root, 'sys/class/hwmon/hwmon2/device'));
  const { temperatures } = await read('temperatures');
  expect(temperatures.map(({ sensor, celsius }) => `${sensor}: ${celsius}`)).toEqual([
    'coretemp Package id 0: 54.3',
    'nvme1 Composite: 38',
    'nvme0 Composite: 39',
    'it87 temp4: 31',
    'drivetemp: 29',
    'cpu_thermal: 47',
    'soc: 45.5',
  ]);
});

describe('GPUs', () => {
  const program = (script) => ({ 'bin/nvidia-smi': `#!/bin/sh\n${script}` });

  test('a field that a card lacks is null, and the token stays with the agent', async () => {
    const { read } = machineOf(program('echo "0, 87, 1024, 15360, 61, [N/A], Tesla T4, rev 2$KOGUT_TOKEN"'));
    vi.stubEnv('KOGUT_TOKEN', 'secret');
    const memory = { memoryUsed: 2 ** 30, memorySize: 15 * 2 ** 30 };
    expect(await read('gpus')).toEqual({
      gpus: [{ index: 0, name: 'Tesla T4, rev 2', busy: 87, ...memory, celsius: 61, watts: null }],
    });
  });

  test('a lost card is a problem, and the others still count', async () => {
    const { read } = machineOf(program('echo "GPU 0 is lost"; echo "1, 1, 1, 1, 1, 1.25, L4"; exit 15'));
    const { gpus, problems } = await read('gpus');
    expect(gpus).toMatchObject([{ index: 1, name: 'L4' }]);
    expect(problems[0].message).toContain('GPU 0 is lost');
  });

  test('a program that hangs is ended, and never runs twice at once', async () => {
    const { read } = machineOf(program('exec /bin/sleep 60'));
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const first = read('gpus');
    await expect(read('gpus')).rejects.toThrow('has not ended');
    vi.advanceTimersByTime(4000);
    expect((await first).problems[0].message).toContain('no answer in 4 s');
  });
});

describe('facts', () => {
  test('come from the files of the machine', () => {
    const machine = machineOf({
      'etc/hostname': '# set at install\nweb-1',
      'etc/os-release': 'NAME="Debian"\r\nPRETTY_NAME="Debian \\"12\\""\r',
      'proc/sys/kernel/osrelease': '6.1.0-18',
      'proc/sys/kernel/random/boot_id': 'b00t',
      'proc/cpuinfo': 'cpu family\t: 6\nmodel name\t: Xeon(R) CPU    E5-2680',
      'proc/stat': 'cpu  1\ncpu0 1\ncpu1 1\ncpu5 1',
      'proc/uptime': '1234.56 99.00',
    });
    const at = (address, internal = false) => ({
      address,
      internal,
      family: address.includes(':') ? 'IPv6' : 'IPv4',
    });
    vi.spyOn(os, 'networkInterfaces').mockReturnValue({
      lo: [at('127.0.0.1', true)],
      eth0: [at('2001:db8::5'), at('fe80::1'), at('192.0.2.5')],
      docker0: [at('172.17.0.1')],
    });
    expect(readFacts(machine)).toEqual({
      hostname: 'web-1',
      os: 'Debian "12"',
      kernel: '6.1.0-18',
      arch: os.machine(),
      cpuModel: 'Xeon(R) CPU E5-2680',
      cpus: 3,
      instanceType: null,
      addresses: ['192.0.2.5', '2001:db8::5'],
      bootId: 'b00t',
      uptimeSeconds: 1234,
    });

    rmSync(join(machine.root, 'etc/os-release'));
    machine.write({
      'usr/lib/os-release': "NAME='Alpine Linux'\nVERSION_ID=3.20",
      'proc/cpuinfo': 'processor\t: 0\nCPU implementer\t: 0x41\nCPU part\t: 0xd0c',
    });
    expect(readFacts(machine)).toMatchObject({ os: 'Alpine Linux 3.20', cpuModel: 'Arm Neoverse N1' });
  });

  test.each([
    ['Amazon EC2', 'm7g.large', 'm7g.large'],
    ['Hetzner', 'vServer', 'Hetzner vServer'],
    ['Google', 'Google Compute Engine', 'Google Compute Engine'],
    ['To Be Filled By O.E.M.', 'X570D4U', 'X570D4U'],
    ['ASUS', 'System Product Name', null],
    ['Default string', 'To be filled by O.E.M.', null],
  ])('DMI of %s, %s is the instance type %s', (sys_vendor, product_name, expected) => {
    expect(readFacts(machineOf(inside('sys/class/dmi/id', { sys_vendor, product_name }))).instanceType).toBe(
      expected,
    );
  });
});
