import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { useKogut } from '../support/kogut';

const kogut = useKogut();
let count = 0;

async function addHeartbeat(fields = {}) {
  const body = { kind: 'heartbeat', name: `job ${++count}`, service: 'jobs', everyMs: 3_600_000, ...fields };
  const { id } = (await kogut.admin.post('/api/v1/checks', body)).body;
  const path = `/api/v1/checks/${id}`;
  const token = (await kogut.admin.post(`${path}/ping-url`)).body.url.split('/').at(-1);
  const detail = async () => (await kogut.admin.get(`${path}/detail`)).body;
  return {
    body,
    path,
    token,
    detail,
    beats: async () => (await detail()).beats,
    ping: (rest = '', init = {}) => call(`/ping/${token}${rest}`, init),
    push: (query = '', init = {}) => call(`/api/push/${token}${query}`, init),
  };
}

async function call(path, init) {
  const response = await fetch(kogut.web.nextUrl() + path, init);
  return [response.status, await response.text()];
}

const OK = [200, 'OK'];
const post = (body) => ({ method: 'POST', body, duplex: 'half' });

test.concurrent('every form of a ping counts, with its output', async ({ expect }) => {
  const job = await addHeartbeat();
  expect(await job.detail()).toMatchObject({
    check: { status: 'pending', target: null },
    heartbeat: { lastPingAt: null },
  });
  expect([await job.ping(), await job.ping('/'), await job.ping('/0', post('done\n'))]).toEqual([OK, OK, OK]);
  expect(await job.ping('', { method: 'HEAD' })).toEqual([200, '']);
  await job.ping('/fail');
  await job.ping('/3/', post('\u001b[31mno space\u001b[0m'));
  await job.ping('/log', post('a note'));
  await expect
    .poll(async () => (await job.beats()).map(({ status, detail }) => `${status} ${detail}`))
    .toEqual([
      'up null',
      'up null',
      'up done',
      'up null',
      'down the job reported a failure',
      'down exit code 3: no space',
      'unknown a note',
    ]);
  expect((await job.detail()).check).toMatchObject({ status: 'down', lastDetail: 'exit code 3: no space' });
});

test.concurrent('answers are those of Healthchecks', async ({ expect }) => {
  const job = await addHeartbeat();
  expect(await job.ping('/256')).toEqual([400, 'invalid url format']);
  expect(await job.ping('?rid=7')).toEqual([400, 'invalid uuid format']);
  for (const token of ['btp_unknown', 'x', '%00'])
    expect(await call(`/ping/${token}`)).toEqual([404, 'not found']);
  expect((await job.ping('/unknown'))[0]).toBe(404);
  const { headers } = await fetch(`${kogut.web.nextUrl()}/ping/${job.token}`);
  expect(Object.fromEntries(headers)).toMatchObject({
    'ping-body-limit': '10000',
    'access-control-allow-origin': '*',
    'cache-control': 'no-store',
  });
});

test.concurrent('a start shows as running, and its end has a duration', async ({ expect }) => {
  const job = await addHeartbeat();
  const rid = randomUUID();
  await job.ping(`/start?rid=${rid}`);
  await expect.poll(async () => (await job.detail()).heartbeat.runningSince).not.toBeNull();
  const { runningSince } = (await job.detail()).heartbeat;
  await job.ping(`/0?rid=${rid.toUpperCase()}`);
  await expect.poll(job.beats).toHaveLength(1);
  const { beats, heartbeat } = await job.detail();
  expect(beats[0].latencyMs).toBe(beats[0].ts - runningSince);
  expect(heartbeat).toMatchObject({ runningSince: null, expectedAt: beats[0].ts + 3_600_000 });
});

test.concurrent('a binary or endless body counts, and is cut', async ({ expect }) => {
  const job = await addHeartbeat();
  expect(await job.ping('', post(Buffer.from([0, 255, 65])))).toEqual(OK);
  expect(await job.ping('', post('€'.repeat(2_000_000)))).toEqual(OK);
  expect(await job.ping('/1', post(new Blob(['y'.repeat(500_000)]).stream()))).toEqual(OK);
  await expect
    .poll(async () => (await job.beats()).map(({ detail }) => detail))
    .toEqual(['\uFFFD\uFFFDA', '€'.repeat(3333), `exit code 1: ${'y'.repeat(10_000)}`]);
});

test.concurrent('previews and prefetches are no pings, and scripts are', async ({ expect }) => {
  const job = await addHeartbeat();
  const previews = [
    'Slackbot-LinkExpanding 1.0 (+https://api.slack.com/robots)',
    'Mozilla/5.0 (compatible; Discordbot/2.0; +https://discordapp.com)',
    'TelegramBot (like TwitterBot)',
    'WhatsApp/2.23.20.0',
    'Mozilla/5.0 (Windows NT 6.1; WOW64) SkypeUriPreview Preview/0.5',
  ];
  const scripts = [
    'curl/8.5.0',
    'Wget/1.21',
    'python-requests/2.32',
    'Go-http-client/1.1',
    'Mozilla/5.0 (Windows NT; en-US) WindowsPowerShell/5.1',
    'backup-bot',
    '',
  ];
  for (const agent of previews) await job.ping('/fail', { headers: { 'user-agent': agent } });
  await job.push('?status=down', { headers: { 'sec-purpose': 'prefetch;prerender' } });
  for (const agent of scripts) await job.ping('', { headers: { 'user-agent': agent } });
  await expect
    .poll(async () => (await job.beats()).map(({ status }) => status))
    .toEqual(scripts.map(() => 'up'));
});

test.concurrent("push URLs behave as Uptime Kuma's", async ({ expect }) => {
  const job = await addHeartbeat();
  const accepted = [200, '{"ok":true}'];
  expect(await job.push('?status=up&msg=OK&ping=')).toEqual(accepted);
  expect(await job.push('?status=&ping=12.5', { method: 'PUT' })).toEqual(accepted);
  expect(await job.push('?status=UP&msg=disk+full&ping=abc', { method: 'DELETE' })).toEqual(accepted);
  await expect.poll(job.beats).toMatchObject([
    { status: 'up', latencyMs: null },
    { status: 'up', latencyMs: 12.5 },
    { status: 'down', latencyMs: null, detail: 'disk full' },
  ]);
  expect((await job.detail()).check).toMatchObject({ status: 'down', lastDetail: 'disk full' });

  const refused = [404, expect.stringMatching(/^\{"ok":false,"msg":".+"\}$/)];
  expect([await job.push('?ping=-1'), await call('/api/push/unknown-token')]).toEqual([refused, refused]);
  await kogut.admin.put(`${job.path}/paused`, { paused: true });
  expect([await job.push(), await job.ping()]).toEqual([refused, OK]);
});

test.concurrent(
  'a URL survives a rename and a move, and ends at once when it is replaced',
  async ({ expect }) => {
    const job = await addHeartbeat();
    const { input } = (await kogut.admin.get(job.path)).body;
    expect(
      (await kogut.admin.put(job.path, { ...input, name: 'renamed', service: 'elsewhere' })).status,
    ).toBe(204);
    const everywhere = (token) =>
      Promise.all(kogut.web.urls.map(async (url) => (await fetch(`${url}/ping/${token}`)).status));
    expect(new Set(await everywhere(job.token))).toEqual(new Set([200]));
    const { status, body } = await kogut.admin.post(`${job.path}/ping-url`);
    expect([status, body]).toEqual([
      201,
      { url: expect.stringMatching(/^http:.+\/ping\/btp_[\w-]+$/), replaced: true },
    ]);
    expect(new Set(await everywhere(job.token))).toEqual(new Set([404]));
    expect((await fetch(body.url)).status).toBe(200);
  },
);

test.concurrent('a token with the ping scope pings by id', async ({ expect }) => {
  const job = await addHeartbeat();
  const pinger = await kogut.token('ping');
  expect((await pinger.post(`${job.path}/ping`)).status).toBe(204);
  await pinger.post(`${job.path}/ping`, { exitCode: 2, output: 'oops', durationMs: 40 });
  await expect
    .poll(job.beats)
    .toMatchObject([{ status: 'up' }, { detail: 'exit code 2: oops', latencyMs: 40 }]);
  expect((await kogut.admin.post(`${job.path}/test`)).status).toBe(422);
});

test.concurrent('silence opens an incident', async ({ expect }) => {
  const job = await addHeartbeat({ service: 'silent', everyMs: 1000, graceMs: 1000 });
  await job.ping();
  const incidents = async () => (await kogut.admin.get('/api/v1/incidents?service=silent')).body.incidents;
  await expect.poll(incidents).toHaveLength(1);
  expect((await job.detail()).check.lastDetail).toContain('no ping since');
});

test('pings and refusals are counted', async () => {
  const metrics = async () => (await kogut.admin.get('/metrics')).body;
  await expect.poll(metrics).toMatch(/accepted_total\{endpoint="ping"\} [1-9]/);
  await expect.poll(metrics).toMatch(/rejected_total\{reason="bot"\} [1-9]/);
  await expect.poll(metrics).toMatch(/rejected_total\{reason="invalid"\} [1-9]/);
});

test('a heartbeat takes the body that clients send with every kind, but no assertion', async () => {
  const blank = {
    status: null,
    bodyContains: null,
    equals: null,
    responseTimeBelowMs: null,
    degraded: false,
  };
  const others = { target: null, method: null, timeoutMs: null, from: null, cron: null, graceMs: null };
  const add = (assertions) =>
    kogut.admin.post('/api/v1/checks', {
      ...others,
      kind: 'heartbeat',
      name: `job ${++count}`,
      service: 'jobs',
      everyMs: 60_000,
      expect: assertions,
    });
  expect([(await add([])).status, (await add([blank])).status]).toEqual([201, 201]);
  expect(await add([{ ...blank, status: '2xx' }])).toMatchObject({
    status: 422,
    body: { errors: [{ field: 'expect' }] },
  });
});
