import { beforeAll, expect, test } from 'vitest';
import { DAY } from '@/lib/platform/duration';
import { createAuthority, createCertificate, startTlsServer } from '../support/certificates';
import { useKogut } from '../support/kogut';
import { NULLS, registration, startNameServer, startRegistry } from './kind-support';

const kogut = useKogut();
const CHECKS = '/api/v1/checks';
const root = createAuthority();
const expires = Date.now() + 20 * DAY;
let bodies;

beforeAll(async () => {
  const secure = await startTlsServer([createCertificate({ issuer: root })]);
  const names = await startNameServer({
    'acme.test': { MX: [{ preference: 10, exchange: 'mail.acme.test' }] },
  });
  const registry = await startRegistry({ '/test/domain/acme.test': registration(expires) });
  const database = new URL(process.env.DATABASE_URL);
  database.password ||= 'unused-password';
  bodies = {
    tcp: { target: secure.url },
    dns: { target: 'acme.test', recordType: 'MX', resolver: names.target },
    ping: { target: '127.0.0.1' },
    domain: { target: 'acme.test' },
    tls: { target: secure.url, ca: root.cert },
    postgres: { target: database.href },
  };
  return () => Promise.all([secure.stop(), names.stop(), registry.stop()]);
});

async function create(kind, name = kind) {
  const body = {
    name,
    service: name,
    kind,
    method: null,
    everyMs: null,
    from: null,
    expect: [NULLS],
    cron: null,
  };
  const answer = await kogut.admin.post(CHECKS, { ...body, ...bodies[kind] });
  expect(answer).toMatchObject({ status: 201 });
  const path = `${CHECKS}/${answer.body.id}`;
  const read = async (suffix = '') => (await kogut.admin.get(path + suffix)).body;
  return { path, read };
}

test.each([
  ['tcp', /^Connected to/],
  ['dns', /^MX 10 mail\.acme\.test$/],
  // Where neither program is installed, the check says so.
  ['ping', /^Reply from|install the package fping/],
  ['domain', /^acme\.test is registered until/],
  ['tls', /certificate valid until/],
  ['postgres', /^The query returned a row/],
])('a %s check is created, runs, and takes its own definition back', async (kind, detail) => {
  const { path, read } = await create(kind);
  await expect.poll(async () => (await read('/detail')).beats).not.toEqual([]);
  await expect.poll(async () => (await read('/detail')).check.lastDetail).toMatch(detail);
  const { input } = await read();
  expect(input.expect).toEqual([NULLS]);
  expect((await kogut.admin.put(path, input)).status).toBeLessThan(300);
  expect((await kogut.admin.post(`${path}/test`)).body.detail).toMatch(detail);
  expect(JSON.stringify([input, await read('/detail')])).not.toContain(
    new URL(bodies.postgres.target).password,
  );
});

test('a domain runs daily, and warns weeks before it expires', async () => {
  const { read } = await create('domain', 'shop');
  await expect
    .poll(async () => (await read('/detail')).check)
    .toMatchObject({ status: 'up', everyMs: DAY, expiry: { kind: 'domain', expires } });
  const incidents = async () => (await kogut.admin.get('/api/v1/incidents?service=shop')).body.incidents;
  await expect
    .poll(incidents)
    .toMatchObject([{ severity: 'warning', title: expect.stringContaining('is expiring') }]);
});

test('a field of another kind is refused by name', async () => {
  const answer = await kogut.admin.post(CHECKS, {
    name: 'a',
    service: 'a',
    kind: 'tcp',
    ...bodies.tcp,
    recordType: 'A',
  });
  expect(answer).toMatchObject({ status: 422, body: { detail: expect.stringContaining('recordType') } });
});
