import { beforeAll, test } from 'vitest';
import { createCertificate, startTlsServer } from '../support/certificates';
import { useKogut } from '../support/kogut';
import { startReceiver, startServer } from '../support/servers';
import { bodyOf, startTarget } from './support';

const kogut = useKogut();
const CHECKS = '/api/v1/checks';
const DAILY = { everyMs: 86_400_000 };
let receiver;
let viewer;

beforeAll(async () => {
  receiver = await startReceiver();
  await kogut.admin.post('/api/v1/channels', {
    name: 'hook',
    kind: 'webhook',
    url: receiver.url,
    allowPrivate: true,
  });
  viewer = await kogut.token('read');
  return receiver.stop;
});

async function create(body) {
  const answer = await kogut.admin.post(CHECKS, body);
  if (answer.status !== 201) throw new Error(JSON.stringify(answer.body));
  const path = `${CHECKS}/${answer.body.id}`;
  const read = async (suffix = '', client = kogut.admin) => (await client.get(path + suffix)).body;
  return { id: answer.body.id, path, read, status: async () => (await read('/detail')).check.status };
}

const eventsOf = (service) =>
  receiver.requests.filter(({ json }) => json.incident?.service === service).map(({ json }) => json.event);

/** A test with a target of its own. They run side by side, since most of their time is waiting. */
function withTarget(name, work) {
  test.concurrent(name, async ({ expect, onTestFinished }) => {
    const target = await startTarget();
    onTestFinished(target.stop);
    await work({ expect, target, onTestFinished });
  });
}

withTarget('a stopped service opens an incident, and its return resolves it', async ({ expect, target }) => {
  const check = await create(bodyOf('API health', target.url, { service: 'api', retries: 1 }));
  await expect.poll(check.status).toBe('up');
  await target.stop();
  await expect.poll(() => eventsOf('api')).toEqual(['incident.opened']);
  const { incidents } = (await kogut.admin.get('/api/v1/incidents')).body;
  expect(incidents).toContainEqual(
    expect.objectContaining({ title: 'API health is down', severity: 'critical' }),
  );
  await target.start();
  await expect.poll(() => eventsOf('api')).toEqual(['incident.opened', 'incident.resolved']);
});

withTarget('a try that fails and a retry that passes are one healthy run', async ({ expect, target }) => {
  target.script = [503];
  const check = await create(bodyOf('blip', target.url, DAILY));
  await expect.poll(async () => (await check.read('/detail')).beats).toHaveLength(1);
  const { beats, uptime } = await check.read('/detail');
  expect(beats).toMatchObject([{ status: 'up', detail: expect.stringMatching(/retry.*503/) }]);
  expect([uptime.day, target.requests.length, eventsOf('blip')]).toEqual([100, 2, []]);
});

withTarget('a server that never finishes is down, again and again', async ({ expect, onTestFinished }) => {
  const server = await startServer((_request, response) => response.write('.'));
  onTestFinished(server.stop);
  const check = await create(bodyOf('drip', server.url, { retries: 0, expect: [{ bodyContains: 'done' }] }));
  await expect.poll(async () => (await check.read('/detail')).beats.length).toBeGreaterThanOrEqual(3);
  expect((await check.read('/detail')).uptime.day).toBe(0);
});

withTarget('a renamed and moved check keeps its history and its status', async ({ expect, target }) => {
  target.status = 500;
  const check = await create(bodyOf('old', target.url, { retries: 0, ...DAILY }));
  await expect.poll(check.status).toBe('down');
  await kogut.admin.put(check.path, bodyOf('new', `${target.url}/new`, { retries: 0, ...DAILY }));
  await expect.poll(async () => (await check.read('/detail')).beats).toHaveLength(2);
  expect(await check.read('/detail')).toMatchObject({
    service: 'new',
    check: { name: 'new', status: 'down' },
  });
  expect(await check.read('/history')).toMatchObject({
    items: [
      { kind: 'failure' },
      { kind: 'change', title: 'old is down' },
      { kind: 'failure', status: 'down' },
    ],
    next: null,
  });
});

withTarget('a paused check is silent until it is resumed', async ({ expect, target }) => {
  const check = await create(bodyOf('resting', target.url, { paused: true, ...DAILY }));
  expect([await check.status(), target.requests]).toEqual(['paused', []]);
  expect((await kogut.admin.put(`${check.path}/paused`, { paused: false })).status).toBe(204);
  await expect.poll(check.status).toBe('up');
  await kogut.admin.put(`${check.path}/paused`, { paused: true });
  expect([await check.status(), (await check.read()).input.paused]).toEqual(['paused', true]);
});

withTarget(
  'secrets are masked, survive an edit, and stay behind when the destination changes',
  async ({ expect, target, onTestFinished }) => {
    const headers = { authorization: 'Bearer hunter2', 'x-tenant': 'acme' };
    const check = await create(bodyOf('secret', `${target.url}/?token=hunter2`, { headers, ...DAILY }));
    const { input } = await check.read();
    expect(input.headers).toEqual({ authorization: '********', 'x-tenant': 'acme' });
    const shown = [input, await check.read('', viewer), await check.read('/detail', viewer)];
    expect(JSON.stringify(shown)).not.toContain('hunter2');

    await expect.poll(check.status).toBe('up');
    await kogut.admin.put(check.path, input);
    await expect.poll(() => target.requests[1]).toMatchObject({ url: '/?token=hunter2', headers });

    const other = await startTarget();
    onTestFinished(other.stop);
    const moved = { ...input, target: input.target.replace(target.url, other.url) };
    await kogut.admin.post(`${CHECKS}/test?id=${check.id}`, moved);
    await kogut.admin.put(check.path, moved);
    await expect.poll(() => other.requests).toHaveLength(2);
    expect(JSON.stringify(other.requests)).not.toContain('hunter2');
  },
);

withTarget('the documented body comes back as it was sent', async ({ expect, target }) => {
  const unset = {
    bodyContains: null,
    bodyNotContains: null,
    json: null,
    equals: null,
    responseTimeBelowMs: null,
  };
  const body = bodyOf('whole', `${target.url}/health`, {
    ...{ method: null, timeoutMs: null, from: null, cron: null, timezone: null, graceMs: null },
    expect: [{ status: '2xx', ...unset, degraded: false }],
  });
  const check = await create(body);
  expect(await check.read()).toEqual({ id: check.id, managed: false, hostDefined: false, input: body });
  expect((await kogut.admin.delete(check.path)).status).toBe(204);
  for (const suffix of ['', '/detail', '/history']) expect((await check.read(suffix)).status).toBe(404);
});

withTarget('a name is used once in a service', async ({ expect, target }) => {
  const body = bodyOf('twin', target.url, DAILY);
  await create(body);
  const other = await create({ ...body, name: 'other' });
  expect((await kogut.admin.post(CHECKS, body)).status).toBe(409);
  expect((await kogut.admin.put(other.path, body)).body).toMatchObject({ status: 409, detail: /twin/ });
});

withTarget('a test runs on the worker and stores nothing', async ({ expect, target }) => {
  target.script = [500];
  const body = bodyOf('tested', target.url, { paused: true });
  const check = await create(body);
  expect((await kogut.admin.post(`${CHECKS}/test`, body)).body.status).toBe('down');
  expect((await kogut.admin.post(`${check.path}/test`)).body).toMatchObject({ status: 'up', expiry: null });
  expect((await check.read('/detail')).beats).toEqual([]);
});

withTarget(
  'a certificate that is about to expire is a warning beside a healthy check',
  async ({ expect, onTestFinished }) => {
    const certificate = createCertificate({ to: 5 });
    const server = await startTlsServer([certificate]);
    onTestFinished(server.stop);
    const check = await create(bodyOf('shop', server.url, { ca: certificate.cert, ...DAILY }));
    await expect.poll(() => eventsOf('shop')).toEqual(['incident.opened']);
    expect(await check.read('/detail')).toMatchObject({
      check: { status: 'up', lastDetail: '200 OK' },
      expiry: { kind: 'certificate', expires: certificate.expires },
      timings: { tls: expect.any(Number) },
    });
  },
);

test.concurrent.for([
  [{ kind: 'command' }, "kind: a command check can be defined only in an agent's own file"],
  [{ from: 'web-1' }, 'from: names no known host'],
  [{ everyMs: 999 }, 'everyMs: must be at least 1s'],
  [{ cron: '* * * * *' }, 'cron: is not a known field here'],
])('%o is refused', async ([fields, detail], { expect }) => {
  const { body } = await kogut.admin.post(CHECKS, bodyOf('refused', 'http://127.0.0.1:1', fields));
  expect(body).toMatchObject({ status: 422, detail: expect.stringContaining(detail) });
});
