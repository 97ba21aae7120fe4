import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandForTest, folderForTest, kogutForTest, refusalOf } from '../cli/support';

const SETUP = { token: 'the-setup-token', email: 'admin@acme.test', password: 'correct horse battery' };

async function succeed(args, env) {
  const { code, stdout, stderr } = await commandForTest(args, { env }).ended;
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  return stdout;
}

function post({ url }, path, body, cookie = '') {
  const headers = { origin: url, cookie, 'content-type': 'application/json' };
  return fetch(url + path, { method: 'POST', headers, body: JSON.stringify(body) });
}

test("a private database moves from the machine's PostgreSQL to the bundled one", async () => {
  const [oldData, newData, folder] = [folderForTest(), folderForTest(), folderForTest()];
  const file = join(folder, 'kogut.backup');
  const old = await kogutForTest({ data: oldData, env: { KOGUT_SETUP_TOKEN: SETUP.token } });
  const setUp = await post(old, '/api/v1/auth/setup', SETUP);
  const cookie = setUp.headers.getSetCookie()[0].split(';')[0];
  const checkOf = (name) => ({ kind: 'heartbeat', name, service: 'jobs', everyMs: 3_600_000 });
  const check = await (await post(old, '/api/v1/checks', checkOf('nightly'), cookie)).json();

  const printed = await succeed(['backup', file, '--data', oldData]);
  expect(printed).toContain('Backing up: 0%');
  expect(printed).toContain(`Keep a copy of ${join(oldData, 'secret')}`);
  expect(await refusalOf(['restore', file, '--data', oldData])).toContain('holds a kogut already');
  await old.stop();
  await succeed(['backup', file, '--data', oldData]);

  const bundled = { KOGUT_POSTGRES_PATH: folder };
  const restoring = ['restore', file, '--data', newData];
  expect(await refusalOf(restoring, { env: bundled })).toContain('KOGUT_SECRET is not set');
  const env = { ...bundled, KOGUT_SECRET: readFileSync(join(oldData, 'secret'), 'utf8').trim() };
  const interrupted = commandForTest(restoring, { env });
  await expect.poll(() => readdirSync(newData).join()).toContain('postgres');
  expect((await interrupted.stop()).stderr).toContain('interrupted');
  expect(readdirSync(newData)).toEqual([]);
  await succeed(restoring, env);

  const moved = await kogutForTest({ data: newData, env: bundled });
  expect(moved.output()).toContain('PostgreSQL 18');
  const read = await fetch(`${moved.url}/api/v1/checks/${check.id}`, { headers: { cookie } });
  expect(await read.text()).toContain('"everyMs":3600000');
  expect((await post(moved, '/api/v1/checks', checkOf('weekly'), cookie)).status).toBe(201);
}, 180_000);
