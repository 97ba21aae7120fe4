import { expect, test } from 'vitest';
import { db } from '@/lib/platform/database/client';
import { DAY } from '@/lib/platform/duration';
import { hashToken } from '@/lib/platform/secrets';
import { pruneSubscriptions } from '@/lib/status-page/subscribers/subscription';
import { useKogut } from '../../support/kogut';
import { addSubscribers, allSent, linkIn, readers, useMailing } from './mailing';

const kogut = useKogut();
const mailing = useMailing(kogut);
const ADA = 'ada@example.test';

/** As a stranger on another site. */
async function visit(method, { pathname, search = '' }, body) {
  const headers = { origin: 'https://elsewhere.test' };
  const response = await fetch(kogut.web.nextUrl() + pathname + search, {
    method,
    body,
    headers,
    redirect: 'manual',
  });
  return {
    status: response.status,
    text: await response.text(),
    cache: response.headers.get('cache-control'),
  };
}
const post = (body) => visit('POST', { pathname: '/status/subscribe' }, body);
const subscribe = (email) => post(new URLSearchParams({ email }));

function multipart(name, value) {
  const form = new FormData();
  form.set(name, value);
  return form;
}

async function lastLink(purpose) {
  await allSent();
  return linkIn(mailing.server.mailsTo(ADA).at(-1), purpose);
}

async function joinAndGetMail() {
  await subscribe(ADA);
  const confirm = await lastLink('confirm');
  await visit('POST', confirm);
  await mailing.declare();
  return { confirm, unsubscribe: await lastLink('unsubscribe') };
}

test('only a POST confirms or unsubscribes, and twice is fine', async () => {
  expect(await post(multipart('email', ' Ada@Example.TEST '))).toMatchObject({
    status: 200,
    cache: 'no-store',
  });
  const confirm = await lastLink('confirm');
  expect(confirm.origin).toBe('https://status.acme.test');
  expect((await visit('GET', confirm)).text).toContain('<button>Confirm</button>');
  await mailing.declare();
  await allSent();
  expect(await mailing.list()).toMatchObject({ confirmed: 0, unconfirmed: 1 });
  expect(mailing.server.mails).toHaveLength(1);

  for (let time = 0; time < 2; time++)
    expect((await visit('POST', confirm)).text).toContain('You are subscribed');
  await mailing.declare();
  const unsubscribe = await lastLink('unsubscribe');
  for (const method of ['GET', 'HEAD']) expect((await visit(method, unsubscribe)).status).toBe(200);
  expect((await visit('DELETE', unsubscribe)).status).toBe(405);
  expect(await mailing.list()).toMatchObject({ confirmed: 1, unconfirmed: 0 });

  for (const body of [
    multipart('List-Unsubscribe', 'One-Click'),
    new URLSearchParams('List-Unsubscribe=One-Click'),
  ]) {
    expect((await visit('POST', unsubscribe, body)).status).toBe(200);
    expect((await mailing.list()).total).toBe(0);
  }
  expect((await visit('POST', confirm)).status).toBe(410);
});

test("an earlier subscription's link still unsubscribes, also while mail is off", async () => {
  const { unsubscribe } = await joinAndGetMail();
  await visit('POST', unsubscribe);
  const { confirm } = await joinAndGetMail();
  await mailing.setPage({ emailChannel: null });
  const off = { status: 404, text: expect.stringContaining('Updates by mail are off') };
  expect([await subscribe(ADA), await visit('GET', confirm)]).toMatchObject([off, off]);
  expect((await visit('POST', unsubscribe)).status).toBe(200);
  expect((await mailing.list()).total).toBe(0);
});

test('a token that is cut, missing or for the other purpose does nothing', async () => {
  const { confirm, unsubscribe } = await joinAndGetMail();
  for (const search of ['', '?token=%00', unsubscribe.search.slice(0, -4), confirm.search])
    expect((await visit('POST', { pathname: unsubscribe.pathname, search })).status).toBe(400);
  expect((await mailing.list()).confirmed).toBe(1);
});

test('the answer is the same for a new, a confirmed and a pestered address, and no inbox is flooded', async () => {
  await addSubscribers(['known@example.test']);
  const spellings = [
    ADA,
    'ADA@example.test',
    'a.da@example.test',
    ...[1, 2, 3, 4].map((n) => `ada+${n}@example.test`),
  ];
  const answers = await Promise.all([...spellings, 'known@example.test'].map(subscribe));
  expect(answers).toEqual(answers.map(() => ({ ...answers[0], status: 200 })));
  await allSent();
  expect(mailing.server.mails).toHaveLength(3);
  expect(mailing.server.mailsTo('known@example.test')).toEqual([]);
});

test('one client has 20 requests, and everyone together has a limit too', async () => {
  const answers = await Promise.all(readers(24).map(subscribe));
  expect(answers.map(({ status }) => status).sort()).toEqual([...Array(20).fill(200), ...Array(4).fill(429)]);
  await db().$client`
    update subscription_limits set full_at = case when key = ${hashToken('everyone ')} then full_at + ${DAY} else 0 end`;
  expect((await subscribe(ADA)).status).toBe(429);
  expect((await mailing.list()).total).toBe(20);
});

test('an address that is not confirmed in two days is forgotten', async () => {
  await addSubscribers(['known@example.test']);
  await subscribe(ADA);
  const confirm = await lastLink('confirm');
  await db().$client`update subscribers set requested_at = requested_at - ${2 * DAY}`;
  expect((await visit('POST', confirm)).status).toBe(410);
  await pruneSubscriptions();
  expect(await db().$client`select email from subscribers`).toEqual([{ email: 'known@example.test' }]);
});

test('bad input gets a page that says why, and keeps what was typed as text', async () => {
  const { status, text } = await subscribe('"><b>ada');
  expect(status).toBe(400);
  expect(text).toMatch(/not an email address.*value="&quot;&gt;&lt;b&gt;ada"/);
  expect(await post('{}')).toMatchObject({ status: 400, text: expect.stringContaining('must be a form') });
  expect((await subscribe('a'.repeat(9000))).status).toBe(413);
  expect((await mailing.list()).total).toBe(0);
});

test('an admin pages, searches, removes and exports', async () => {
  await addSubscribers([...readers(3), '=sum@example.test']);
  await subscribe('ada@bücher.test');
  expect(await mailing.list('q=READER&limit=2&offset=2')).toMatchObject({
    subscribers: [{ email: 'reader2@example.test' }],
    total: 3,
    confirmed: 4,
    unconfirmed: 1,
  });
  expect((await mailing.list('q=ada@bücher.test')).total).toBe(1);
  for (const status of [204, 404])
    expect((await kogut.admin.delete('/api/v1/subscribers/reader1@example.test')).status).toBe(status);
  const { body } = await kogut.admin.get('/api/v1/subscribers.csv');
  expect(body.trim().split('\r\n').sort()).toEqual([
    "'=sum@example.test,1970-01-01T00:00:00.000Z",
    'email,confirmed_at',
    'reader0@example.test,1970-01-01T00:00:00.000Z',
    'reader2@example.test,1970-01-01T00:00:00.000Z',
  ]);
});
