import { expect, onTestFinished, test } from 'vitest';
import { db } from '@/lib/platform/database/client';
import { DAY, HOUR } from '@/lib/platform/duration';
import { createAuthority, createCertificate, startTlsServer } from '../../support/certificates';
import { useKogut } from '../../support/kogut';
import { startMailServer } from '../../support/mail-server';
import { startServer } from '../../support/servers';
import { publicOf } from './support';

const kogut = useKogut();
const { get, until, write, preview } = publicOf(kogut);
const incidents = async () => JSON.stringify((await kogut.admin.get('/api/v1/incidents')).body);
const check = (fields) => write('POST', 'checks', { kind: 'http', everyMs: 1000, retries: 0, ...fields });

test('an expiring certificate shows nothing', async () => {
  const root = createAuthority();
  const secure = await startTlsServer([createCertificate({ issuer: root, from: -88, to: 1 })]);
  onTestFinished(secure.stop);
  await write('PUT', 'services/site', { public: true, publicName: 'Website' });
  const checks = [];
  for (const kind of ['http', 'tls'])
    checks.push(await check({ kind, name: kind, service: 'site', target: secure.url, ca: root.cert }));
  await expect.poll(incidents).toMatch(/certificate/i);
  await expect.poll(async () => (await preview()).services[0].uptime).toBe(100);

  const status = await preview();
  expect(status).toMatchObject({ verdict: 'All systems operational', incidents: [] });
  expect(status.services[0].days.slice(-2).map(({ state }) => state)).toEqual(['unknown', 'operational']);
  for (const { id } of checks) await write('DELETE', `checks/${id}`);
});

test("a private database's outage shows on what it breaks, and nothing private shows anywhere", async () => {
  const { channel, mailsTo, stop } = await startMailServer();
  onTestFinished(stop);
  const mails = () => mailsTo('reader@acme.test');
  await write('POST', 'channels', { ...channel, name: 'secret-channel', to: ['secret-ops@acme.test'] });
  await write('PUT', 'status-page', { title: 'Acme', emailChannel: 'secret-channel' });
  const form = { method: 'POST', 'content-type': 'application/x-www-form-urlencoded' };
  await get('/status/subscribe', { ...form, body: 'email=reader@acme.test' });
  await expect.poll(() => mails().length).toBe(1);
  expect((await get(/\/status\/confirm\?token=\S+/.exec(mails()[0].text)[0], form)).status).toBe(200);

  const broken = await startServer((_request, response) =>
    response.writeHead(500, 'secret').end('secret-body'),
  );
  onTestFinished(broken.stop);
  await write('PUT', 'services/secret-db', { publicName: 'secret-name', group: 'secret-group' });
  await write('PUT', 'services/secret-batch', {});
  await write('PUT', 'services/secret-shop', {
    public: true,
    publicName: 'Checkout',
    dependsOn: ['secret-db'],
    hosts: ['secret-host'],
    repo: 'secret/repo',
  });
  const ci = await kogut.token('deploy');
  const deploy = { service: 'secret-shop', version: 'secret-version', by: 'secret-person' };
  expect((await ci.post('/api/deploys', deploy)).status).toBe(201);
  expect((await ci.post('/api/changes', { title: 'secret-change' })).status).toBe(201);
  for (const service of ['secret-db', 'secret-shop'])
    await check({ name: 'secret-check', service, target: `${broken.url}/secret-path` });
  await expect.poll(incidents).toContain('secret-db');
  const [{ id }] = await db()
    .$client`select id from incidents where resolved_at is null order by title ~ 'secret-db' desc`;
  await write('POST', `incidents/${id}/diagnosis`);
  const [cause] = (await kogut.admin.get(`/api/v1/incidents/${id}`)).body.cause.causes;
  expect(cause.title).toContain('secret');
  await write('POST', `incidents/${id}/notes`, { text: 'secret-note' });
  await expect.poll(() => mails().length).toBe(2);

  const later = { starts: Date.now() + DAY, ends: Date.now() + DAY + HOUR };
  await write('POST', 'silences', { ...later, scope: 'all', reason: 'secret-silence' });
  for (const [scope, name, reason] of [
    ['service', 'secret-batch', 'secret-maintenance'],
    ['host', 'secret-host', 'reboot secret-host'],
    ['service', 'secret-shop', 'Database upgrade'],
  ])
    await write('POST', 'maintenance', { ...later, scope, name, reason });
  const declared = { title: 'Slow <i>refunds</i>', impact: 'degraded', text: 'We are on it.', incident: id };
  await write('POST', 'status-page/incidents', { ...declared, services: ['secret-shop'] });
  await expect.poll(() => mails().length).toBe(3);
  await until('/status', ({ text }) => expect(text).toContain('Slow &lt;i&gt;refunds'));

  const status = JSON.parse((await get('/status/status.json')).text);
  expect(status).toMatchObject({
    state: 'outage',
    verdict: 'Checkout is having problems',
    services: [{ name: 'Checkout', state: 'outage' }, { name: 'Website' }],
    maintenance: [
      { title: 'Maintenance', services: ['Checkout'] },
      { title: 'Database upgrade', running: false },
    ],
  });
  expect(status.services[0].days.at(-1)).toMatchObject({ state: 'outage', incident: true });
  expect(status.incidents).toHaveLength(2);

  const outputs = [mails(), await preview()];
  const paths = ['', '/history', '/feed.atom', '/status.json', '/badge.svg', '/uptime.svg', '/subscribe'];
  paths.push('/services/checkout/badge.svg', '/services/checkout/uptime.svg');
  for (const path of [...paths, ...status.incidents.map(({ id }) => `/incidents/${id}`)]) {
    const { status, headers, text } = await get(`/status${path}`);
    expect([path, status]).toEqual([path, 200]);
    outputs.push(headers, text);
  }
  expect(JSON.stringify(outputs)).not.toMatch(
    new RegExp(`secret|likely cause|rootCause|:${broken.port}\\b|admin@`, 'i'),
  );
  expect(outputs.filter((output) => String(output).includes('Slow &lt;i&gt;refunds')).length).toBe(4);
  expect((await get('/status/services/secret-db/badge.svg')).status).toBe(404);
});
