import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import ipaddr from 'ipaddr.js';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { parseSsLine } from '@/agent/sockets/read-ss';
import { startSockets } from '@/agent/sockets/start';
import { survey } from '@/agent/sockets/survey';
import { socketsFrame } from '@/lib/hosts/frames/fields';

const { signal } = new AbortController();
afterEach(() => vi.unstubAllEnvs());

function hexOf([address, port]) {
  const words = Buffer.from(ipaddr.parse(address).toByteArray()).swap32();
  return `${words.toString('hex')}:${port.toString(16).padStart(4, '0')}`.toUpperCase();
}
const row = (local, remote, state = '01') => ({
  table: local[0].includes(':') ? 'tcp6' : 'tcp',
  line: `   0: ${hexOf(local)} ${hexOf(remote)} ${state} 00000000:00000000 00:00000000 00000000   101        0 1 1 0000000000000000 20 4 0 10 -1\n`,
});
const listening = (address, port) =>
  row([address, port], [address.includes(':') ? '::' : '0.0.0.0', 0], '0A');

function procTree(rowsByPid) {
  const root = mkdtempSync(join(tmpdir(), 'kogut-sockets-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [pid, rows] of Object.entries(rowsByPid)) {
    const net = join(root, 'proc', pid, 'net');
    mkdirSync(net, { recursive: true });
    for (const name of ['tcp', 'tcp6']) {
      const lines = rows.filter(({ table }) => table === name).map(({ line }) => line);
      writeFileSync(join(net, name), `  sl  local_address rem_address   st\n${lines.join('')}`);
    }
  }
  return root;
}

async function serverWithClients() {
  const accepted = [];
  const server = createServer((socket) => accepted.push(socket.on('error', () => {}))).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  const own = connect(port, '127.0.0.1');
  const script = `for (let i = 0; i < 3; i++) require('net').connect(${port}, '127.0.0.1').resume()`;
  const child = spawn(process.execPath, ['-e', script]);
  onTestFinished(() => {
    child.kill();
    own.destroy();
    server.close();
  });
  await expect.poll(() => accepted.length, { timeout: 10_000 }).toBe(4);
  return { port, clientPorts: accepted.map((socket) => socket.remotePort) };
}

test.each([
  ['with ss', process.env.PATH, expect.any(Number)],
  ['without ss', '', null],
])("%s, finds a real listener and its clients, but not the agent's own", async (_, path, rttMs) => {
  const { port, clientPorts } = await serverWithClients();
  vi.stubEnv('PATH', path);
  const { listeners, connections } = socketsFrame.parse(await survey('/', [], signal));
  expect(listeners.filter((one) => one.port === port)).toMatchObject([{ address: '127.0.0.1' }]);
  expect(connections.filter((one) => one.port === port)).toMatchObject([
    { address: '127.0.0.1', count: 3, rttMs },
  ]);
  expect(connections.filter((one) => clientPorts.includes(one.port))).toEqual([]);
});

test('reads the addresses, owners and times that ss prints', () => {
  const line =
    '0 0 [::ffff:10.0.0.5]:4100 [fe80::1]%eth0:5432 users:(("node",pid=7,fd=3)) ino:9 sk:1 cgroup:/system.slice/api.service <-> rto:204 rtt:1.5/0.2 rcv_rtt:7 minrtt:0.1';
  expect(parseSsLine(line, false)).toEqual({
    listening: false,
    localPort: 4100,
    address: 'fe80::1',
    port: 5432,
    inode: '9',
    cgroup: '/system.slice/api.service',
    process: 'node',
    pid: 7,
    rttMs: 1.5,
  });
  const bound = ['*:80', '[::]:80', '127.0.0.53%lo:80'].map(
    (end) => parseSsLine(`0 511 ${end} *:*`, true).address,
  );
  expect(bound).toEqual(['0.0.0.0', '::', '127.0.0.53']);
});

test('reads each namespace once, and gives published ports to their container', async () => {
  const root = procTree({
    1: [
      listening('0.0.0.0', 8080),
      listening('::', 22),
      row(['::ffff:10.0.0.5', 22], ['::ffff:10.0.0.99', 50_000]),
      row(['10.0.0.5', 40_000], ['10.0.0.6', 5432]),
      row(['::ffff:10.0.0.5', 40_001], ['::ffff:10.0.0.6', 5432]),
      row(['10.0.0.5', 40_002], ['10.0.0.6', 6379], '06'),
    ],
    20: [
      listening('0.0.0.0', 80),
      listening('127.0.0.11', 35_000),
      row(['127.0.0.1', 40_000], ['127.0.0.1', 80]),
      row(['172.18.0.2', 40_001], ['172.18.0.3', 6379]),
    ],
  });
  symlinkSync('1', join(root, 'proc/30'));
  const ports = [{ address: '0.0.0.0', port: 8080, containerPort: 80 }];
  const containers = [
    { id: 'a', name: 'web', pid: 20, addresses: ['172.18.0.2'], ports },
    { id: 'b', name: 'on-the-hosts-network', pid: 30, addresses: [], ports: [] },
    { id: 'c', name: 'gone', pid: 40, addresses: ['172.18.0.4'], ports: [] },
  ];
  const owner = { kind: 'container', name: 'web' };
  expect(await survey(root, containers, signal)).toEqual({
    listeners: [
      { address: '::', port: 22, owner: null },
      { address: '172.18.0.2', port: 80, owner, internal: true },
      { ...ports[0], owner },
    ],
    connections: [
      { owner: null, address: '10.0.0.6', port: 5432, count: 2, rttMs: null },
      { owner, address: '172.18.0.3', port: 6379, count: 1, rttMs: null },
    ],
  });
});

test('any address comes back as it went in', async () => {
  const addresses = fc.sample(fc.oneof(fc.ipV4(), fc.ipV6()), { seed: 7, numRuns: 150 });
  const local = (address) => [address.includes(':') ? '::1' : '10.0.0.5', 40_000];
  const root = procTree({ 1: addresses.map((address, i) => row(local(address), [address, i + 1])) });
  const { connections } = await survey(root, [], signal);
  const normal = (address) => ipaddr.process(address).toNormalizedString();
  expect(connections.sort((a, b) => a.port - b.port).map(({ address }) => normal(address))).toEqual(
    addresses.map(normal),
  );
});

test('sends the busiest connections soon after it starts', async () => {
  const rows = Array.from({ length: 1000 }, (_, i) =>
    row(['10.0.0.5', 40_000], ['10.0.0.6', Math.min(i + 1, 900)]),
  );
  const frames = [];
  const running = startSockets({ root: procTree({ 1: rows }), sockets: [] }, (...frame) =>
    frames.push(frame),
  );
  onTestFinished(running.stop);
  await expect.poll(() => frames[0]?.[0], { timeout: 10_000 }).toBe('sockets');
  const { connections } = socketsFrame.parse(frames[0][1]);
  expect([connections.length, connections[0].count]).toEqual([200, 101]);
});
