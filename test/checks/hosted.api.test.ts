import { expect, onTestFinished, test } from 'vitest';
import { db } from '@/lib/platform/database/client';
import { MINUTE } from '@/lib/platform/duration';
import { agentForTest } from '../agent/support';
import { addHost, frameOf } from '../hosts/support';
import { useKogut } from '../support/kogut';
import { bodyOf, firingAlerts, startTarget } from './support';

const kogut = useKogut();
const soon = (read) => expect.poll(read, { timeout: 20_000 });
const detailOf = async (id) => (await kogut.admin.get(`/api/v1/checks/${id}/detail?range=1h`)).body;
const rowOf = async (id) => (await detailOf(id)).check;
const add = async (...args) => (await kogut.admin.post('/api/v1/checks', bodyOf(...args))).body.id;

async function target() {
  const started = await startTarget();
  onTestFinished(() => started.stop());
  return started;
}

test('an agent runs network checks within its limit, and the commands of its file', async () => {
  const [allowed, other] = [await target(), await target()];
  await agentForTest(kogut, {
    toml: `check_targets = ["${new URL(allowed.url).host}"]
      [[check]]
      name = "Queue"
      service = "mail"
      command = ["sh", "-c", "echo 'WARNING - 12 waiting | queue=12;10;20'; exit 1"]
      every = "1h"`,
  });
  const fields = { from: 'web-1', retries: 0 };
  const [id, refused] = [await add('app', allowed.url, fields), await add('admin', other.url, fields)];
  await soon(() => rowOf(id)).toMatchObject({ status: 'up', from: 'web-1', hostDefined: false });
  expect((await detailOf(id)).timings).toHaveProperty('connect');

  allowed.status = 500;
  expect((await kogut.admin.post(`/api/v1/checks/${id}/test`)).body.status).toBe('down');
  const unlisted = /is not in check_targets/;
  expect((await kogut.admin.post(`/api/v1/checks/${refused}/test`)).body.detail).toMatch(unlisted);
  await soon(firingAlerts).toEqual(
    expect.arrayContaining(['critical: app is down', 'warning: Queue is degraded']),
  );
  expect(await rowOf(refused)).toMatchObject({
    status: 'unknown',
    lastDetail: expect.stringMatching(unlisted),
  });
  expect(other.requests).toEqual([]);

  const [command] = (await kogut.admin.get('/api/v1/services/mail')).body.checks;
  expect(command).toMatchObject({ kind: 'command', hostDefined: true, from: 'web-1', lastValue: 12 });
  expect(command.lastDetail).toBe('WARNING - 12 waiting');
  await soon(async () => (await detailOf(command.id)).series.value).toContain(12);
  const path = `/api/v1/checks/${command.id}`;
  const { input } = (await kogut.admin.get(path)).body;
  expect(JSON.stringify(input)).not.toContain('echo');
  const answers = await Promise.all([
    kogut.admin.put(path, bodyOf('Queue', allowed.url)),
    kogut.admin.delete(path),
    kogut.admin.post(`${path}/test`),
    kogut.admin.post('/api/v1/checks', input),
  ]);
  expect(answers.map(({ status }) => status)).toEqual([409, 409, 409, 422]);

  expect((await kogut.admin.delete('/api/v1/hosts/web-1')).status).toBe(204);
  expect((await kogut.admin.get(path)).status).toBe(404);
  expect(await rowOf(id)).toMatchObject({ status: 'unknown', lastDetail: expect.stringMatching(/removed/) });
  expect(await firingAlerts()).not.toContain('critical: app is down');
});

test('a host hears and speaks only of its own checks, and a backlog pages nobody', async () => {
  const [own, stranger] = [await addHost(kogut, 'own'), await addHost(kogut, 'stranger')];
  const idle = (await own.client.get('/agent/v1/poll')).body;
  const waiting = own.client.get(`/agent/v1/poll?version=${idle.version}`);
  const id = await add('api', 'http://user:hunter2@127.0.0.1:1/', { from: 'own' });
  const { body } = await waiting;
  expect(body.checks).toMatchObject([
    { id, revision: 1, input: { target: expect.stringContaining('hunter2') } },
  ]);
  expect((await stranger.client.get('/agent/v1/poll')).body.checks).toEqual([]);
  expect((await kogut.anonymous.get('/agent/v1/poll')).status).toBe(401);

  const run = (status, revision = 1) => ({ id, revision, status, latencyMs: 5, detail: status });
  await stranger.send('run', run('down'));
  await own.deliver([
    frameOf('run', run('up'), 50 * MINUTE),
    frameOf('run', run('down'), 40 * MINUTE),
    frameOf('run', run('up'), 1000),
    frameOf('run', run('down', 0)),
  ]);
  await soon(async () => (await detailOf(id)).beats.map(({ status }) => status)).toEqual([
    'up',
    'down',
    'up',
  ]);
  expect((await rowOf(id)).status).toBe('up');
  expect(await db().$client`select from alerts where check_id = ${id}`).toHaveLength(0);

  const { input } = (await kogut.admin.get(`/api/v1/checks/${id}`)).body;
  expect((await kogut.admin.put(`/api/v1/checks/${id}`, { ...input, from: 'stranger' })).status).toBe(204);
  const moved = (await stranger.client.get('/agent/v1/poll')).body;
  expect(moved.checks).toHaveLength(1);
  expect(JSON.stringify(moved)).not.toContain('hunter2');
});
