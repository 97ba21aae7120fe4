import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { endpointOf } from '@/lib/notify/channels/email/send-mail';
import { sendMessage } from '@/lib/notify/channels/registry';
import { channelInput } from '@/lib/notify/input';
import { createAuthority, createCertificate } from '../support/certificates';
import { smtpRefusal as refusal, startMailServer as startSmtp } from '../support/mail-server';
import { opened, resolved, testMessage } from './stand-ins';

const authority = createAuthority();
const { key, cert } = createCertificate({ issuer: authority });
const ACCOUNT = { username: 'kogut', secret: 'pass word' };

const channel = (fields) =>
  channelInput.parse({
    name: 'ops',
    kind: 'email',
    from: 'Kogut Łódź <kogut@acme.test>',
    to: ['ops@acme.test'],
    ca: authority.cert,
    allowPrivate: true,
    ...fields,
  });

async function startMailServer(options = {}) {
  const passwords = [];
  const { mails, smtp, stop } = await startSmtp({
    key,
    cert,
    onAuth({ username, password }, _session, done) {
      passwords.push(password);
      done(password === ACCOUNT.secret ? null : refusal(535, `${password} is wrong`), { user: username });
    },
    ...options,
  });
  onTestFinished(stop);
  return {
    mails,
    passwords,
    send: (fields, message = opened) => sendMessage(channel({ smtp, ...fields }), message),
  };
}

test.each([
  ['STARTTLS', {}, ACCOUNT, { secure: true, user: 'kogut' }],
  ['implicit TLS', { secure: true }, { ...ACCOUNT, tls: 'implicit' }, { secure: true, user: 'kogut' }],
  ['no TLS', {}, { tls: 'none' }, { secure: false }],
])('a mail arrives over %s, as text and as HTML', async (_name, options, fields, session) => {
  const { mails, send } = await startMailServer(options);
  await send({ ...fields, to: 'ops@acme.test; "Night, shift" <night@acme.test>' });
  expect(mails).toMatchObject([
    {
      ...session,
      recipients: ['ops@acme.test', 'night@acme.test'],
      from: { value: [{ name: 'Kogut Łódź', address: 'kogut@acme.test' }] },
      subject: '🔴 checkout is down',
      text: expect.stringContaining(`Expected 2xx, got 502\nSince 14:46 UTC (2 s)\n\n${opened.link}`),
      html: expect.stringContaining('<a href="https://kogut.acme.test/incidents/3f9c?project=eu&amp;a=b">'),
    },
  ]);
});

test("an incident's mails share a thread, and a repeat keeps its id", async () => {
  const { mails, send } = await startMailServer();
  for (const message of [opened, opened, resolved, testMessage]) await send({}, message);
  const [first, repeat, end, other] = mails;
  expect([repeat.messageId === first.messageId, end.messageId === first.messageId]).toEqual([true, false]);
  expect([end.references === first.references, other.references === first.references]).toEqual([true, false]);
});

test("users' text adds no header, recipient or markup", async () => {
  const { mails, send } = await startMailServer();
  const title = 'a\r\nBcc: other@acme.test =?utf-8?q?b?= <i>';
  await send({}, { ...opened, title, lines: ['<img src=x>', '.', 'QUIT', 'y'.repeat(200_000)] });
  const [{ recipients, headers, subject, html, text }] = mails;
  expect([recipients, headers.has('bcc')]).toEqual([['ops@acme.test'], false]);
  expect(subject.replace('\u2060', '')).toBe('🔴 a Bcc: other@acme.test =?utf-8?q?b?= <i>');
  expect(html).not.toMatch(/<i/);
  expect(text).toMatch(/<img src=x>\n\.\nQUIT\ny+…\n\nhttps:/);
});

test.each([
  ['offers no STARTTLS', { disabledCommands: ['STARTTLS'] }, {}, /refused STARTTLS/],
  ['is not trusted', {}, { ca: null }, /certificate/],
  ['is not trusted from the start', { secure: true }, { ca: null, tls: 'implicit' }, /certificate/],
  ['speaks no TLS from the start', {}, { tls: 'implicit' }, /does not speak TLS/],
  ['is private', {}, { allowPrivate: null }, /private address.*allow_private/],
])('no password goes to a server that %s', async (_name, options, fields, error) => {
  const { mails, passwords, send } = await startMailServer(options);
  await expect(send({ ...ACCOUNT, ...fields })).rejects.toThrow(error);
  expect([mails, passwords]).toEqual([[], []]);
});

test.each([
  [{ to: ['450@acme.test'] }, '450 Not for 450@acme.test', false],
  [{ to: ['550@acme.test'] }, '550 Not for 550@acme.test', true],
  [{ to: ['450@acme.test', '550@acme.test'] }, '550 Not for 550@acme.test', false],
  [{ ...ACCOUNT, secret: 'mistyped' }, '535 … is wrong', true],
])('%j is refused in the words of the server', async (fields, words, permanent) => {
  const { send } = await startMailServer();
  await expect(send(fields)).rejects.toMatchObject({
    message: `The mail server answered ${words}`,
    permanent,
  });
});

test('one refused recipient fails a test, but costs the others no alert', async () => {
  const { mails, send } = await startMailServer();
  const to = ['ops@acme.test', '550@acme.test'];
  await send({ to });
  expect(mails).toMatchObject([{ recipients: ['ops@acme.test'] }]);
  await expect(send({ to }, testMessage)).rejects.toThrow('550 Not for 550@acme.test');
});

test('a server that hangs up is tried again', async () => {
  const server = createServer((socket) => socket.end());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const sent = sendMessage(channel({ smtp: `127.0.0.1:${server.address().port}` }), opened);
  await expect(sent).rejects.toMatchObject({ message: expect.stringContaining('closed'), permanent: false });
});

test.each([
  ['smtp.acme.test', null, 587, 'starttls'],
  [' SMTP.acme.test:465 ', null, 465, 'implicit'],
  ['smtp.acme.test:25', null, 25, 'starttls'],
  ['smtps://smtp.acme.test', null, 465, 'implicit'],
  ['smtps://smtp.acme.test:2465', null, 2465, 'implicit'],
  ['smtp.acme.test', 'Implicit', 465, 'implicit'],
])('%s with tls %s means port %i and %s', (smtp, given, port, tls) => {
  expect(endpointOf(channel({ smtp, tls: given }))).toEqual({ host: 'smtp.acme.test', port, tls });
});
