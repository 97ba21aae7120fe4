import { afterEach, expect, test } from 'vitest';
import { db } from '@/lib/platform/database/client';
import { useKogut } from '../support/kogut';
import { KEY, SERVICES, useStandIns } from './stand-ins';

const kogut = useKogut();
const standIns = useStandIns();
const OPS = '/api/v1/channels/ops';
const UNUSED = {
  url: null,
  secret: null,
  chatId: null,
  smtp: null,
  tls: null,
  username: null,
  from: null,
  to: null,
};
const EMAIL = {
  name: 'ops',
  kind: 'email',
  smtp: '127.0.0.1:2525',
  from: 'a@acme.test',
  to: ['b@acme.test'],
};

afterEach(() => db().$client`delete from channels`);

const create = (body) => kogut.admin.post('/api/v1/channels', { ...UNUSED, allowPrivate: false, ...body });
const row = async (client = kogut.admin) => (await client.get('/api/v1/settings')).body.channels[0];
const refusedAt = (field) => ({
  status: 422,
  body: { errors: expect.arrayContaining([expect.objectContaining({ field })]) },
});

async function change(fields) {
  const { hasSecret: _hasSecret, ...settings } = (await row()).settings;
  return kogut.admin.put(OPS, { ...UNUSED, ...settings, ...fields });
}

test.each(Object.keys(SERVICES))('%s keeps its secret through a change, and never shows it', async (kind) => {
  const answers = [await create(standIns.channel(kind)), await change({ severity: 'critical' })];
  answers.push(await kogut.admin.post(`${OPS}/test`));
  expect(JSON.stringify(standIns.requests[0])).toContain(KEY);
  standIns.answers.push([
    400,
    { error: KEY, errors: [KEY], message: KEY, description: KEY, errorDescription: KEY },
  ]);
  answers.push(await kogut.admin.post(`${OPS}/test`), await kogut.admin.get('/api/v1/settings'));
  expect(answers.map(({ status }) => status)).toEqual([201, 204, 200, 502, 200]);
  expect(await row()).toMatchObject({ kind, severity: 'critical', settings: { hasSecret: true } });
  expect(JSON.stringify([answers, await db().$client`select * from channels`])).not.toContain(KEY);
});

test.each(Object.keys(SERVICES).filter((kind) => kind !== 'ntfy'))(
  '%s cannot do without its secret',
  async (kind) => {
    const body = standIns.channel(kind);
    const field = 'secret' in body ? 'secret' : 'url';
    expect(await create({ ...body, [field]: null })).toMatchObject(refusedAt(field));
    await create(body);
    expect(await change({ [field]: '' })).toMatchObject(refusedAt(field));
  },
);

test('a secret follows a channel to another room or chat, but not to another server or kind', async () => {
  await create(standIns.channel('matrix'));
  expect((await change({ room: '!other:acme.test' })).status).toBe(204);
  expect(await change({ url: `${standIns.url}/elsewhere` })).toMatchObject(refusedAt('secret'));
  expect(await kogut.admin.put(OPS, { name: 'ops', kind: 'slack' })).toMatchObject(refusedAt('url'));
  expect(await kogut.admin.put(OPS, standIns.channel('telegram', { secret: null }))).toMatchObject(
    refusedAt('secret'),
  );
  await kogut.admin.put(OPS, standIns.channel('telegram'));
  expect((await change({ chatId: '@acme' })).status).toBe(204);
});

test.each([
  [{ to: ['c@acme.test'] }, true],
  [{ secret: '' }, false],
  [{ username: null }, false],
  [{ username: null, secret: 'another' }, false],
  [{ smtp: '127.0.0.1:2526' }, false],
])("after %j, that an email's password is there is %s", async (fields, hasSecret) => {
  await create({ ...EMAIL, username: 'kogut', secret: KEY });
  expect((await change(fields)).status).toBe(204);
  expect((await row()).settings.hasSecret).toBe(hasSecret);
});

test.each([
  [{ ...EMAIL, to: [] }, 'to'],
  [{ ...EMAIL, to: ['ops'] }, 'to.0'],
  [{ ...EMAIL, from: 'a@acme.test\r\nBcc: c@acme.test' }, 'from'],
  [{ ...EMAIL, smtp: 'smtp://kogut:word@127.0.0.1' }, 'smtp'],
  [{ ...EMAIL, tls: 'none', username: 'kogut' }, 'tls'],
  [{ kind: 'ntfy', url: 'http://127.0.0.1' }, 'url'],
  [{ kind: 'ntfy', url: 'http://kogut:word@127.0.0.1/ops' }, 'url'],
  [{ kind: 'telegram', secret: '1:a/b', chatId: '1' }, 'secret'],
  [{ kind: 'matrix', url: 'http://127.0.0.1', secret: KEY, room: '#ops:acme.test' }, 'room'],
  [{ ...EMAIL, severity: 'loud' }, 'severity'],
])('%j is refused', async (body, field) => {
  expect(await create({ name: 'ops', ...body })).toMatchObject(refusedAt(field));
});

test('every reader sees the routing', async () => {
  await create(EMAIL);
  const viewer = await kogut.token('read');
  expect(await row(viewer)).toMatchObject({
    services: null,
    severity: 'warning',
    afterMs: 0,
    settings: null,
  });
  await change({ services: ['api', 'api'], severity: 'Critical', afterMs: 600_000 });
  expect(await row(viewer)).toMatchObject({ services: ['api'], severity: 'critical', afterMs: 600_000 });
  await change({ services: [] });
  expect((await row(viewer)).services).toBeNull();
});
