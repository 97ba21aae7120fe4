import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { sendMessage } from '@/lib/notify/channels/registry';
import { channelInput } from '@/lib/notify/input';
import { KEY, opened, resolved, SERVICES, testMessage, useStandIns } from './stand-ins';

const standIns = useStandIns();
const send = (kind, message = opened, fields = {}) =>
  sendMessage(channelInput.parse(standIns.channel(kind, fields)), message);
const bodies = () => standIns.requests.map(({ body }) => body);

async function shown(kind, message) {
  const failure = await send(kind, message).catch((error) => error);
  const { fault, body } = standIns.requests.at(-1);
  expect(fault ?? failure).toBeUndefined();
  return SERVICES[kind].shown(body).replaceAll('\u2060', '');
}

function failure(kind, ...answer) {
  standIns.answers.push(answer);
  return send(kind).then(
    () => 'delivered',
    ({ message, permanent, retryAfterMs }) => ({ message, permanent, retryAfterMs }),
  );
}

const MARKUP =
  '<!channel> @everyone <@1> *a* _b_ `c` [d](https://acme.test/e_f) </b> &amp; {{DATE(1)}} \\ "ż"';
const piece = fc.oneof(
  fc.constantFrom(MARKUP, '&', '"', '@a ', '\n', '\n- a', '\0', '\ud83d', '👩‍👩‍👧', '語', '{', '*', '\u0301'),
  fc.string({ unit: 'binary', maxLength: 8 }),
);
const run = fc.tuple(piece, fc.constantFrom(1, 1, 40, 700, 5000)).map(([text, times]) => text.repeat(times));
const anyText = fc.array(run, { maxLength: 2 }).map((runs) => runs.join(''));

describe.each(Object.keys(SERVICES))('%s', (kind) => {
  test('says what broke, the evidence, since when and where to look, in that order', async () => {
    expect(await shown(kind, opened)).toMatch(
      /checkout is down.*got 502.*Since 14:46 UTC.*3f9c\?project=eu&a=b/s,
    );
  });

  test("shows users' markup as it was typed", async () => {
    const text = await shown(kind, { ...opened, title: `1 ${MARKUP}`, lines: [`2 ${MARKUP}`] });
    expect(text).toContain(`2 ${MARKUP}`);
    expect(text).toContain('1 <!channel> @everyone');
  });

  test('keeps the lines after very long evidence, and counts those of a digest that do not fit', async () => {
    expect(await shown(kind, { ...opened, lines: ['x'.repeat(100_000), 'Since noon'] })).toMatch(
      /x…\nSince noon/,
    );
    const lines = Array.from({ length: 5000 }, (_, index) => `service ${index} failed`);
    const [, last, more] = /service (\d+) failed\n…and (\d+) more lines/.exec(
      await shown(kind, { ...opened, incident: null, lines }),
    );
    expect(Number(last) + 1 + Number(more)).toBe(5000);
  });

  test('needs neither lines nor a link', async () => {
    const message = { ...opened, event: 'kogut.unhealthy', incident: null, lines: [], link: '' };
    expect(await shown(kind, message)).toContain('checkout is down');
  });

  test("any text stays within the service's limits and keeps its link", async () => {
    const link = fc.constantFrom(opened.link, opened.link + 'c'.repeat(500));
    const wording = fc.record({ title: anyText, lines: fc.array(anyText, { maxLength: 6 }), link });
    await fc.assert(
      fc.asyncProperty(wording, async (words) => {
        const text = await shown(kind, { ...opened, ...words });
        expect(text.includes(words.link)).toBe(true);
        expect(/[\0\p{Surrogate}]/u.test(text)).toBe(false);
      }),
      { seed: 3, numRuns: 40, endOnFailure: true },
    );
  });

  test('retries a 5xx and a web page, and gives up on a 4xx', async () => {
    expect(await failure(kind, 503, '<h1>Away</h1>', { 'retry-after': '7' })).toEqual({
      message: expect.stringMatching(/^\w+ answered 503 Service Unavailable$/),
      permanent: false,
      retryAfterMs: 7000,
    });
    expect(await failure(kind, 200, '<html>Sign in')).toMatchObject({ permanent: false });
    expect(await failure(kind, 403, '')).toMatchObject({ permanent: true });
  });
});

test.each([
  ['slack', 410, 'channel_is_archived', 'channel_is_archived', true, 0],
  ['slack', 200, 'no_text', 'no_text', true, 0],
  ['slack', 429, 'rate_limited', 'rate_limited', false, 0],
  [
    'discord',
    429,
    { message: 'You are being rate limited.', retry_after: 1.25 },
    'rate limited',
    false,
    1250,
  ],
  [
    'telegram',
    429,
    { ok: false, description: 'Too Many', parameters: { retry_after: 9 } },
    'Too Many',
    false,
    9000,
  ],
  ['telegram', 403, { ok: false, description: 'bot was kicked' }, 'bot was kicked', true, 0],
  ['ntfy', 429, { code: 42901, error: 'limit reached' }, 'limit reached', false, 5000],
  ['ntfy', 429, { code: 42908, error: 'daily quota' }, 'daily quota', false, 900_000],
  ['pagerduty', 400, { message: 'Invalid', errors: ['bad routing key'] }, 'bad routing key', true, 0],
  ['pushover', 429, { status: 0, errors: ['over the limit'] }, 'over the limit', true, 5000],
  ['pushover', 500, '', '500', false, 5000],
  ['pushover', 200, { status: 0, errors: ['no devices'] }, 'no devices', true, 0],
  ['teams', 401, { error: { message: 'The signature is wrong' } }, 'signature is wrong', true, 0],
  ['gotify', 401, { errorDescription: 'provide a valid token' }, 'valid token', true, 0],
  ['matrix', 429, { error: 'Too fast', retry_after_ms: 2500 }, 'Too fast', false, 2500],
])('%s answering %i %j', async (kind, status, body, words, permanent, retryAfterMs) => {
  expect(await failure(kind, status, body)).toEqual({
    message: expect.stringContaining(words),
    permanent,
    retryAfterMs,
  });
});

test.each(['telegram', 'teams', 'matrix'])(
  'a secret that %s quotes is left out of the error',
  async (kind) => {
    const words = `${'x'.repeat(240)} ${KEY} is\nwrong ${'y'.repeat(5000)}`;
    const body = { description: words, error: kind === 'teams' ? { message: words } : words };
    expect((await failure(kind, 400, body)).message).toMatch(/^.{0,40}x{240} … is wrong y{1,60}…$/);
  },
);

test.each(['slack', 'discord', 'teams', 'ntfy', 'gotify', 'matrix'])(
  '%s stays off private addresses',
  async (kind) => {
    vi.stubEnv('KOGUT_PRIVATE_CHAT_HOSTS', '');
    const hasSwitch = 'allowPrivate' in standIns.channel(kind);
    await expect(send(kind, opened, { allowPrivate: !hasSwitch })).rejects.toThrow(
      hasSwitch ? /private address.*allow_private/ : /private address.*KOGUT_PRIVATE_CHAT_HOSTS/,
    );
    expect(standIns.requests).toEqual([]);
  },
);

test('ntfy is loud only for what is critical, and signs in by token or password', async () => {
  await send('ntfy');
  await send('ntfy', { ...opened, incident: null, severity: 'warning' }, { username: 'ops' });
  await send('ntfy', resolved, { secret: '' });
  expect(
    standIns.requests.map(({ body, headers }) => [
      body.title.split(' ')[0],
      body.priority,
      headers.authorization,
    ]),
  ).toEqual([
    ['🔴', 5, `Bearer ${KEY}`],
    ['🟠', 3, `Basic ${btoa(`ops:${KEY}`)}`],
    ['✅', 3, undefined],
  ]);
});

test('Discord starts a post in a forum, and leaves a deleted webhook alone until it is tested', async () => {
  expect(await failure('discord', 400, { code: 220001 })).toBe('delivered');
  expect(bodies()[1].thread_name).toContain('checkout is down');
  await failure('discord', 404, { code: 10015, message: 'Unknown Webhook' });
  await expect(send('discord')).rejects.toMatchObject({ permanent: true });
  expect(standIns.requests).toHaveLength(3);
  await send('discord', testMessage);
  await send('discord');
});

test('Telegram follows a group to its new id, and writes in a topic', async () => {
  standIns.answers.push([400, { ok: false, parameters: { migrate_to_chat_id: -1009 } }]);
  await send('telegram', opened, { chatId: -5, topic: 4, secret: `bot123:${KEY}` });
  expect(bodies()).toMatchObject([{ chat_id: '-5' }, { chat_id: '-1009', message_thread_id: 4 }]);
});

test('PagerDuty resolves what it triggered, and a test leaves nothing open', async () => {
  const health = { ...opened, incident: null, subject: 'database' };
  for (const message of [
    opened,
    resolved,
    { ...health, event: 'kogut.unhealthy' },
    { ...health, event: 'kogut.healthy' },
  ]) {
    await send('pagerduty', message);
  }
  standIns.answers.push([202, {}], [500, '']);
  await send('pagerduty', testMessage);
  expect(bodies().map((body) => `${body.event_action} ${body.dedup_key}`)).toEqual([
    ...['trigger 3f9c', 'resolve 3f9c', 'trigger kogut-database', 'resolve kogut-database'],
    ...['trigger kogut-test', 'resolve kogut-test', 'resolve kogut-test'],
  ]);
  standIns.answers.push([202, {}], [500, ''], [500, '']);
  await expect(send('pagerduty', testMessage)).rejects.toThrow('still open');
});

test('Pushover repeats a critical alert on request, until the recovery', async () => {
  await send('pushover');
  await send('pushover', opened, { emergency: true });
  standIns.answers.push([400, { status: 0 }]);
  await send('pushover', resolved, { emergency: true });
  expect(standIns.requests).toMatchObject([
    { body: { priority: '1' } },
    { body: { priority: '2', retry: '60', expire: '10800', tags: 'kogut-3f9c' } },
    { url: '/pushover/1/receipts/cancel_by_tag/kogut-3f9c.json', body: { token: KEY } },
    { body: { priority: '0' } },
  ]);
});

test("Matrix repeats a message under the message's own transaction id", async () => {
  await send('matrix');
  await send('matrix');
  expect(standIns.requests.map(({ url }) => url.split('/').at(-1))).toEqual([opened.id, opened.id]);
});
