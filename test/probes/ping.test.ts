import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { createFolder } from '../support/process';
import { run } from './kind-support';

// Loopback loses no packets, so stand-ins play the programs here. The integration suite runs the real ones.

let folder;
beforeEach(() => {
  folder = createFolder();
  vi.stubEnv('PATH', folder.path);
  return () => (vi.unstubAllEnvs(), folder.remove());
});

function install(program, script) {
  const path = join(folder.path, program);
  writeFileSync(path, `#!/bin/sh\necho "$*" >> "$0.calls"\n${script}\n`, { mode: 0o755 });
  return () => readFileSync(`${path}.calls`, 'utf8').trim().split('\n');
}

const FPING = `while read -r a; do
  case $a in *.9) echo "$a is unreachable";; *) echo "$a is alive (42.5 ms)";; esac
done`;
const REPLY = 'echo "64 bytes from $4: icmp_seq=1 ttl=64 time=7.25 ms"';
const LOSS = 'echo "1 packets transmitted, 0 received"; exit 1';
const FORBIDDEN = `echo "can't create socket (must run as root?)" >&2; exit 4`;

test('all that are due share one fping, and each gets its own result', async () => {
  const calls = install('fping', FPING);
  const slow = { expect: [{ responseTimeBelowMs: 40, degraded: true }] };
  const results = await Promise.all([
    run('ping', '127.0.0.1'),
    run('ping', '127.0.0.1', slow),
    run('ping', '127.0.0.9'),
  ]);
  expect(results).toMatchObject([
    { status: 'up', latencyMs: 42.5, detail: 'Reply from 127.0.0.1' },
    { status: 'degraded', detail: 'Expected an answer within 40ms, took 43ms' },
    { status: 'down', failedAt: 'connect', detail: 'No reply from 127.0.0.9 to 3 pings in 20s' },
  ]);
  expect(calls()).toEqual([expect.stringContaining('-r 2')]);
});

test('without fping, ping is given an address, and a lost packet is no outage', async () => {
  const calls = install('ping', `if [ -e "$0.lost" ]; then ${REPLY}; else : > "$0.lost"; ${LOSS}; fi`);
  expect(await run('ping', 'localhost', { ipFamily: 4 })).toMatchObject({ status: 'up', latencyMs: 7.25 });
  expect(calls()).toEqual(['-n -c 1 127.0.0.1', '-n -c 1 127.0.0.1']);
});

test.each([LOSS, 'exec /bin/sleep 60'])('three lost packets are down (%#)', async (script) => {
  install('ping', script);
  expect((await run('ping', '127.0.0.1', { timeoutMs: 300 })).status).toBe('down');
});

test('an fping without permission gives way to ping', async () => {
  install('fping', FORBIDDEN);
  install('ping', REPLY);
  expect((await run('ping', '127.0.0.1')).status).toBe('up');
});

test.each([
  [{}, 'install the package fping'],
  [{ fping: FORBIDDEN }, 'NET_RAW'],
  [{ ping: 'echo "ping: socket: Operation not permitted" >&2; exit 2' }, 'NET_RAW'],
  [{ fping: 'exit 3' }, 'neither fping nor ping gave a result'],
])('with no program that works it is unknown (%#)', async (programs, detail) => {
  for (const [program, script] of Object.entries(programs)) install(program, script);
  expect(await run('ping', '127.0.0.1')).toMatchObject({
    status: 'unknown',
    detail: expect.stringContaining(detail),
  });
});
