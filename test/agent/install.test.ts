import { once } from 'node:events';
import { readFileSync, rmSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { installCommand } from '@/lib/hosts/install';
import { CLIENT } from '../client/support';
import { ROOT } from '../support/process';
import { startServer } from '../support/servers';
import { machineForTest } from './install-machine';

const CONFIG = 'etc/kogut/agent.toml';
const UNIT = 'etc/systemd/system/kogut-agent.service';
const QUICK_NODE = 'echo v18.15.0';

let server;
const line = (token = 'bth_first') => installCommand(server.url, token);
beforeAll(async () => {
  server = await startServer(({ url, headers }, response) => {
    if (url.startsWith('/client/')) response.end(readFileSync(join(ROOT, 'public', url)));
    else response.writeHead(headers.authorization === 'Bearer bth_wrong' ? 401 : 204).end();
  });
});
afterAll(() => server.stop());

test('the line installs, upgrades and uninstalls, and no process has the token as an argument', async () => {
  const machine = machineForTest(CLIENT[0]);
  const installed = await machine.paste(line());
  expect(installed).toMatchObject({ code: 0, stdout: expect.stringMatching(/accepted the token.\n$/) });
  expect(machine.read(CONFIG)).toBe(`url = "${server.url}"\ntoken = "bth_first"\n`);
  expect(statSync(machine.at(CONFIG)).mode & 0o777).toBe(0o640);
  expect(machine.read(UNIT)).toContain('\nUser=kogut-agent\n');
  expect(machine.read('calls')).toMatch(
    /sudo sh.*useradd --system.*enable kogut-agent.*restart kogut-agent/s,
  );

  const own = '[[check]]\r\nname = "raid"\r\nservice = "db"\r\ncommand = ["true"]\r\nevery = "1m"\r\n';
  machine.write(CONFIG, `\uFEFF${machine.read(CONFIG)}${own}`);
  const refused = await machine.paste(line('bth_wrong'));
  expect(refused).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/not know this token.*Nothing was/s),
  });
  expect(machine.read(CONFIG)).toContain('bth_first');
  expect((await machine.paste(line('bth_second'))).code).toBe(0);
  expect(machine.read(CONFIG)).toBe(`url = "${server.url}"\ntoken = "bth_second"\n${own}`);
  expect(machine.read('calls').match(/useradd/g)).toHaveLength(1);
  expect(machine.read('calls') + machine.read(UNIT)).not.toContain('bth_');

  expect((await machine.paste(`${line()} -s -- --uninstall`)).code).toBe(0);
  expect(
    [CONFIG, UNIT, 'user', 'opt/kogut-agent/kogut-agent.mjs'].filter(
      (path) => machine.read(path) !== undefined,
    ),
  ).toEqual([]);
});

test.each([
  ['root', ({ program }) => program('bin/id', 'echo 1000'), /needs root/],
  ['systemd', ({ at }) => rmSync(at('run'), { recursive: true }), /does not run systemd/],
  ['Node', ({ at }) => rmSync(at('bin/node')), /not installed.*apt-get install -y nodejs/s],
  ['a new Node', ({ program }) => program('bin/node', 'echo v18.14.2'), /v18.14.2, which is too old/],
  [
    'a Node outside a home',
    ({ at, program }) => (rmSync(at('bin/node')), program('home/a/.nvm/versions/node/v22/bin/node', '')),
    /in a home directory.*sudo install/s,
  ],
])('without %s it says what to do, and changes nothing', async (_, spoil, advice) => {
  const machine = machineForTest(QUICK_NODE);
  spoil(machine);
  expect(await machine.paste(line())).toMatchObject({ code: 1, stderr: expect.stringMatching(advice) });
  expect(machine.read('calls')).not.toMatch(/useradd|systemctl/);
});

test('a download that was cut off runs nothing', async () => {
  const machine = machineForTest(QUICK_NODE);
  const script = readFileSync(join(ROOT, 'public/client/install-agent.sh'), 'utf8');
  for (const end of [600, script.indexOf('uninstall_agent()'), script.lastIndexOf('}')])
    expect((await machine.paste('sh', script.slice(0, end))).code).not.toBe(0);
  expect(machine.read('calls')).toBeUndefined();
});

test('container sockets are opened only on a yes, which lasts until it is taken back', async () => {
  const machine = machineForTest(QUICK_NODE);
  machine.program('bin/node', QUICK_NODE);
  machine.program('bin/stat', 'echo 998');
  for (const path of ['var/run/docker.sock', 'run/podman/podman.sock']) {
    machine.write(`${path}.keep`, '');
    const socket = createServer().listen(machine.at(path));
    onTestFinished(() => void socket.close());
    await once(socket, 'listening');
  }
  const access = () => [
    /SupplementaryGroups=(.*)/.exec(machine.read(UNIT))[1],
    machine.read('etc/systemd/system/podman.socket.d/kogut-agent.conf')?.includes('SocketGroup=kogut-agent'),
  ];

  expect((await machine.paste(line())).stdout).toMatch(/can become root.*No access was given/s);
  expect(access()).toEqual(['', undefined]);
  machine.write('line', line());
  await machine.paste(`script -qec 'sh ${machine.at('line')}' /dev/null`, 'y\nn\n');
  expect(access()).toEqual(['998', undefined]);
  await machine.paste(`${line()} -s -- --containers`);
  await machine.paste(`curl -s ${server.url}/client/install-agent.sh | sh`);
  expect(access()).toEqual(['998', true]);
  await machine.paste(`${line()} -s -- --no-containers`);
  expect(access()).toEqual(['', undefined]);
});

test('the journal is opened only when asked, and stays so until it is taken back', async () => {
  const machine = machineForTest(QUICK_NODE);
  machine.program('bin/node', QUICK_NODE);
  const opened = [];
  for (const option of ['', '--journal', '', '--no-journal']) {
    expect((await machine.paste(`${line()} -s -- ${option}`)).code).toBe(0);
    opened.push(machine.read(UNIT).match(/systemd-journal/g)?.length ?? 0);
  }
  expect(opened).toEqual([0, 1, 1, 0]);
});
