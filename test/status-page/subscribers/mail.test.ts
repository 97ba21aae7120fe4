import { expect, onTestFinished, test } from 'vitest';
import { applyAlerts } from '@/lib/incidents/alerts';
import { retryWaiting } from '@/lib/notify/outbox/queue';
import { db } from '@/lib/platform/database/client';
import { requestSubscription } from '@/lib/status-page/subscribers/subscription';
import { createAuthority, createCertificate } from '../../support/certificates';
import { useKogut } from '../../support/kogut';
import { smtpRefusal, startMailServer } from '../../support/mail-server';
import { addSubscribers, allSent, linkIn, readers, useMailing } from './mailing';

const kogut = useKogut();
const mailing = useMailing(kogut);

/** The server answers no mail to a reader until the function returned is called. */
function holdReaders() {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  mailing.accept = async ({ recipients }) => recipients[0].startsWith('reader') && released;
  onTestFinished(release);
  return release;
}

test("each reader gets an incident's mails alone, in order and in one thread, with text as text", async () => {
  await addSubscribers(readers(12));
  const title = '<b>Płatności</b> =?utf-8?q?x?=';
  const id = await mailing.declare({ title, text: 'One <i>\r\n.\r\nBcc: two' });
  await mailing.update(id, 'identified', 'Found');
  await mailing.update(id, 'resolved', 'Over');
  await allSent();
  const { mails, mailsTo } = mailing.server;
  for (const reader of readers(12))
    expect(mailsTo(reader).map(({ text }) => text.split(':')[0])).toEqual([
      'Investigating',
      'Identified',
      'Resolved',
    ]);
  expect(mails.flatMap(({ recipients }) => recipients)).toHaveLength(36);
  expect(new Set(mails.map(({ messageId }) => messageId)).size).toBe(36);
  expect(new Set(mails.map(({ references, subject }) => references + subject)).size).toBe(1);
  expect(new Set(mails.map(({ connection }) => connection)).size).toBeLessThan(12);

  const [first] = mails;
  expect(first.subject.replace('\u2060', '')).toBe(`[Acme] ${title}`);
  expect(first.text).toContain(`https://status.acme.test/status/incidents/${id}`);
  expect(first.html).toMatch(/&lt;b&gt;Płatności.*One &lt;i&gt;\s*<br>/s);
  expect(first.headerLines.map(({ line }) => line)).toEqual(
    expect.arrayContaining([
      `List-Unsubscribe: <${linkIn(first, 'unsubscribe')}>`,
      'List-Unsubscribe-Post: List-Unsubscribe=One-Click',
    ]),
  );
});

test('nothing goes to someone who has left meanwhile, or for a deleted incident', async () => {
  await kogut.stopWorker();
  await addSubscribers(readers(2));
  await mailing.retract(await mailing.declare({ title: 'A mistake' }));
  await mailing.declare();
  await kogut.admin.delete('/api/v1/subscribers/reader0@example.test');
  await kogut.startWorker();
  await allSent();
  expect(mailing.server.mails).toMatchObject([
    { recipients: ['reader1@example.test'], subject: '[Acme] Slow checkout' },
  ]);
});

test('refused recipients hold up nobody, and show in the list', async () => {
  await addSubscribers(['450@example.test', '550@example.test', ...readers(5)]);
  await mailing.declare();
  await expect
    .poll(() => db().$client`select failures, rest_until from outbox`)
    .toEqual([{ failures: 1, rest_until: null }]);
  expect(mailing.server.mails).toHaveLength(5);
  expect(await mailing.list('limit=3')).toMatchObject({
    subscribers: [
      { lastError: expect.stringContaining('450 Not for') },
      { lastError: expect.stringContaining('550 Not for') },
      { lastError: null },
    ],
    trouble: null,
  });
});

test('a wrong password shows without being quoted, loses no mail and leaves the channel alone', async () => {
  const authority = createAuthority();
  const { key, cert } = createCertificate({ issuer: authority });
  const server = await startMailServer({
    key,
    cert,
    onAuth: ({ password }, _session, done) =>
      done(password === 'right one' ? null : smtpRefusal(535, `${password} is wrong`), { user: 'kogut' }),
  });
  onTestFinished(server.stop);
  const account = { smtp: server.smtp, tls: 'starttls', ca: authority.cert, username: 'kogut' };
  await mailing.setChannel({ ...account, secret: 'hunter two' });
  await addSubscribers(readers(6));
  await mailing.declare();
  await expect.poll(() => db().$client`select from outbox where failures > 0`).toHaveLength(2);
  expect(await mailing.list()).toMatchObject({
    queued: 6,
    trouble: { error: 'The mail server answered 535 … is wrong' },
  });
  expect(await db().$client`select last_error from channels`).toEqual([{ last_error: null }]);

  await mailing.setChannel({ ...account, secret: 'right one' });
  await retryWaiting(db(), 'subscribers');
  await allSent();
  expect(server.mails.map(({ secure, user }) => secure && user)).toEqual(Array(6).fill('kogut'));
});

test('a server that takes two mails on a connection gets each once, with no failure', async () => {
  const server = await startMailServer({
    onMailFrom: (_from, { transaction }, done) => done(transaction > 2 ? smtpRefusal(421, 'Enough') : null),
  });
  onTestFinished(server.stop);
  await mailing.setChannel(server.channel);
  await addSubscribers(readers(9));
  await mailing.declare();
  await allSent();
  expect(server.mails.flatMap(({ recipients }) => recipients).sort()).toEqual(readers(9));
});

test('an alert through the same channel, and a confirmation, overtake 10,000 mails', async () => {
  const release = holdReaders();
  const recipients = () => mailing.server.mails.map((mail) => mail.recipients[0]);
  await addSubscribers(readers(10_000));
  await mailing.declare();
  await expect.poll(recipients).toHaveLength(2);

  const alert = {
    severity: 'critical',
    title: 'checkout is down',
    detail: null,
    serviceId: null,
    checkId: null,
  };
  await applyAlerts(db(), [{ projectId: 'default', key: 'test', at: Date.now(), alert }]);
  await expect.poll(() => recipients()[2]).toBe('ops@acme.test');
  expect((await mailing.list()).queued).toBe(10_000);

  await requestSubscription('new@example.test', 'a client', 'default');
  // From here each reader's mail hangs again, so only the head of the queue can arrive.
  holdReaders();
  release();
  await expect.poll(recipients).toContain('new@example.test');
});
