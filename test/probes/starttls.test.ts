import { once } from 'node:events';
import { TLSSocket } from 'node:tls';
import { SMTPServer } from 'smtp-server';
import { expect, onTestFinished, test } from 'vitest';
import { createAuthority, createCertificate, startTlsServer } from '../support/certificates';
import { run, startListener } from './kind-support';

const root = createAuthority();
const ca = root.cert;
const issuer = createAuthority({ issuer: root, to: 20 });
const leaf = createCertificate({ issuer });
const identity = { key: leaf.key, cert: leaf.cert + issuer.cert };

async function listen(onConnection) {
  const server = await startListener(onConnection);
  onTestFinished(server.stop);
  return server.target;
}

async function smtp(options) {
  const server = new SMTPServer({ ...identity, disableReverseLookup: true, closeTimeout: 1, ...options });
  const listener = server.on('error', () => {}).listen(0, '127.0.0.1');
  await once(listener, 'listening');
  onTestFinished(() => server.close());
  return `127.0.0.1:${listener.address().port}`;
}

test('any port is checked, by the earliest date on the path, and a renewal is seen at once', async () => {
  const server = await startTlsServer([leaf, issuer]);
  onTestFinished(server.stop);
  expect(await run('tls', server.url, { ca })).toMatchObject({
    status: 'up',
    detail: expect.stringMatching(/^TLS 1\.3, certificate valid until 20/),
    expiry: { kind: 'certificate', expires: issuer.expires },
  });
  const renewed = createCertificate({ issuer: root, to: 90 });
  server.present([renewed]);
  expect((await run('tls', server.url, { ca })).expiry.expires).toBe(renewed.expires);
});

test('SMTP is upgraded by its scheme or by choice, or starts with TLS', async () => {
  const target = await smtp();
  const up = { status: 'up', expiry: { expires: issuer.expires } };
  expect(await run('tls', `smtp://${target}`, { ca })).toMatchObject(up);
  expect(await run('tls', target, { ca, starttls: 'SMTP' })).toMatchObject(up);
  expect(await run('tls', await smtp({ secure: true }), { ca })).toMatchObject(up);
  expect((await run('tls', target, { ca })).detail).toContain('does not speak TLS');
});

test('a certificate behind STARTTLS is verified', async () => {
  const expired = createCertificate({ issuer: root, to: -1 });
  const target = `smtp://${await smtp({ key: expired.key, cert: expired.cert })}`;
  expect(await run('tls', target, { ca })).toMatchObject({
    status: 'down',
    detail: expect.stringContaining('expired on'),
  });
  expect(await run('tls', target, { verifyTls: false })).toMatchObject({
    status: 'up',
    expiry: { expires: expired.expires },
  });
});

test.each([
  [{ hideSTARTTLS: true }, 'does not offer STARTTLS'],
  [{ onConnect: (_session, done) => done(new Error('Go away')) }, 'ready SMTP server: 554 Go away'],
])('an SMTP server that will not upgrade is down (%#)', async (options, detail) => {
  const result = await run('tls', `smtp://${await smtp(options)}`, { ca });
  expect(result).toMatchObject({ status: 'down', detail: expect.stringContaining(detail) });
});

test('IMAP is upgraded, and told goodbye', async () => {
  let lastWords = '';
  const target = await listen((socket) => {
    socket.write('* OK ready\r\n');
    socket.once('data', (command) => {
      socket.write(`* CAPABILITY IMAP4rev1\r\n${String(command).split(' ')[0]} OK begin\r\n`);
      new TLSSocket(socket, { isServer: true, ...identity })
        .on('data', (data) => (lastWords += data))
        .on('error', () => {});
    });
  });
  expect((await run('tls', `imap://${target}`, { ca })).status).toBe('up');
  await expect.poll(() => lastWords).toContain('LOGOUT');
});

test.each([
  [
    'imap',
    (socket) => socket.on('data', () => socket.write('a BAD no\r\n')).write('* OK\r\n'),
    'refused STARTTLS',
  ],
  ['smtp', (socket) => socket.end(), 'Connection closed'],
  ['smtp', (socket) => socket.write('220-wait\r\n'.repeat(5000)), 'does not end'],
  ['postgres', (socket) => socket.write('SSH-2.0\r\n'), 'does not speak PostgreSQL'],
  ['postgres', (socket) => socket.write('N'), 'does not offer TLS'],
])('%s that goes wrong is down (%#)', async (starttls, serve, detail) => {
  const result = await run('tls', await listen(serve), { starttls });
  expect(result).toMatchObject({ status: 'down', detail: expect.stringContaining(detail) });
});

test('a server that never greets is down at the deadline', async () => {
  const result = await run('tls', await listen(), { starttls: 'smtp', timeoutMs: 200 });
  expect(result).toMatchObject({ status: 'down', detail: expect.stringContaining('Timed out after 200ms') });
});
