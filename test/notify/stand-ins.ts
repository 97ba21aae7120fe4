import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, beforeEach, vi } from 'vitest';
import { z } from 'zod';
import { startServer } from '../support/servers';

export const KEY = 'S3CRETKEY0123456789abcdefghijklm';

const chars = (most) => z.string().min(1).max(most);
const bytes = (most) => z.string().refine((value) => Buffer.byteLength(value) <= most, `over ${most} bytes`);
const unescaped = (html) => html.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
const ENTITIES_ONLY = /^([^<>&]|&(lt|gt|amp);)*$/;
const plainText = (most) =>
  z.object({
    type: z.literal('plain_text'),
    text: chars(most).regex(ENTITIES_ONLY),
    emoji: z.literal(false),
  });
const html = (tags) =>
  z.string().refine((value) => ENTITIES_ONLY.test(value.replace(tags, '')), 'bad markup');

/**
 * For each kind: a channel's fields, the requests that its service documents as valid, its answer to them,
 * and the text that a person then sees.
 */
export const SERVICES = {
  ntfy: {
    fields: (base) => ({ url: `${base}/ntfy/ops`, secret: KEY, allowPrivate: true }),
    request: z.object({
      url: z.literal('/ntfy/'),
      raw: bytes(8192),
      body: z.object({ topic: z.literal('ops'), title: bytes(1024), message: bytes(4095).min(1) }),
    }),
    answer: [200, { id: 'a' }],
    shown: ({ title, message }) => `${title}\n${message}`,
  },
  slack: {
    fields: (base) => ({ url: `${base}/slack/${KEY}` }),
    request: z.object({
      body: z.object({
        text: chars(40_000).regex(ENTITIES_ONLY),
        mrkdwn: z.literal(false),
        unfurl_links: z.literal(false),
        unfurl_media: z.literal(false),
        blocks: z.array(
          z.union([
            z.object({ type: z.literal('header'), text: plainText(150) }),
            z.object({ type: z.literal('section'), text: plainText(3000) }),
            z.object({ text: z.object({ text: z.string().regex(/^<http[^<>|]+\|Open in kogut>$/) }) }),
          ]),
        ),
      }),
    }),
    answer: [200, 'ok'],
    shown: ({ blocks }) => unescaped(blocks.map((block) => block.text.text).join('\n')),
  },
  discord: {
    fields: (base) => ({ url: `${base}/discord/${KEY}?thread_id=7` }),
    request: z.object({
      url: z.string().endsWith('?thread_id=7&wait=true'),
      headers: z.object({ 'user-agent': z.string().regex(/^DiscordBot \(http\S+, [\d.]+\)$/) }),
      body: z.object({
        content: chars(2000).refine((content) => {
          const users = content
            .replace(/\\./g, '')
            .replace(/^\*\*(.*)\*\*/, '$1')
            .replace(/\n<http\S+>$/, '');
          return !/[\\*_~`|[\]<>#@]|^ *-/m.test(users);
        }, 'live markup'),
        allowed_mentions: z.strictObject({ parse: z.tuple([]) }),
      }),
    }),
    answer: [200, { id: '1' }],
    shown: ({ content }) => content.replace(/\\(.)/g, '$1'),
  },
  telegram: {
    fields: () => ({ secret: `123:${KEY}`, chatId: '-100200' }),
    request: z.object({
      url: z.literal(`/telegram/bot123:${KEY}/sendMessage`),
      body: z.object({
        chat_id: z.string(),
        parse_mode: z.literal('HTML'),
        text: html(/<\/?b>/g)
          .refine((value) => unescaped(value.replace(/<\/?b>/g, '')).length <= 4096, 'too long')
          .refine((value) => !/(?<!\w)@\w/.test(value), 'a mention'),
      }),
    }),
    answer: [200, { ok: true }],
    shown: (body) => unescaped(body.text),
  },
  pagerduty: {
    fields: () => ({ secret: KEY }),
    request: z.object({
      url: z.literal('/pagerduty/v2/enqueue'),
      raw: bytes(512_000),
      body: z.object({ routing_key: z.string().length(32), dedup_key: chars(255) }).and(
        z.union([
          z.object({ event_action: z.literal('resolve') }),
          z.object({
            event_action: z.literal('trigger'),
            payload: z.object({
              summary: chars(1024),
              source: chars(255),
              severity: z.enum(['critical', 'error', 'warning', 'info']),
            }),
          }),
        ]),
      ),
    }),
    answer: [202, { status: 'success' }],
    shown: ({ payload, links }) =>
      [payload.summary, payload.custom_details.details, links[0]?.href].join('\n'),
  },
  teams: {
    fields: (base) => ({ url: `${base}/teams/invoke?sp=%2Frun&sig=${KEY}` }),
    request: z.object({
      url: z.literal(`/teams/invoke?sp=%2Frun&sig=${KEY}`),
      raw: bytes(28_000),
      body: z.object({
        type: z.literal('message'),
        attachments: z.tuple([
          z.object({
            contentType: z.literal('application/vnd.microsoft.card.adaptive'),
            content: z.object({
              version: z.literal('1.2'),
              body: z.array(
                z.object({
                  type: z.literal('RichTextBlock'),
                  inlines: z.tuple([z.object({ text: z.string().refine((value) => !value.includes('{{')) })]),
                }),
              ),
            }),
          }),
        ]),
      }),
    }),
    answer: [202, ''],
    shown: ({ attachments: [{ content }] }) =>
      [...content.body.map(({ inlines }) => inlines[0].text), content.actions[0]?.url].join('\n'),
  },
  pushover: {
    fields: () => ({ secret: KEY, user: 'someone' }),
    request: z.union([
      z.object({ url: z.string().regex(/^\/pushover\/1\/receipts\/cancel_by_tag\/[\w-]+\.json$/) }),
      z.object({
        url: z.literal('/pushover/1/messages.json'),
        body: z.object({
          token: z.literal(KEY),
          message: chars(1024),
          title: chars(250),
          url: chars(512).optional(),
        }),
      }),
    ]),
    answer: [200, { status: 1 }],
    shown: ({ title, message, url }) => [title, message, url].join('\n'),
  },
  gotify: {
    fields: (base) => ({ url: `${base}/gotify/`, secret: KEY, allowPrivate: true }),
    request: z.object({
      url: z.literal('/gotify/message'),
      headers: z.object({ 'x-gotify-key': z.literal(KEY) }),
      body: z.object({
        message: z.string().min(1),
        priority: z.int(),
        extras: z.object({ 'client::display': z.object({ contentType: z.literal('text/plain') }) }),
      }),
    }),
    answer: [200, { id: 1 }],
    shown: ({ title, message }) => `${title}\n${message}`,
  },
  matrix: {
    fields: (base) => ({ url: `${base}/matrix`, secret: KEY, room: '!a/b:acme.test', allowPrivate: true }),
    request: z.object({
      method: z.literal('PUT'),
      url: z.string().startsWith('/matrix/_matrix/client/v3/rooms/!a%2Fb%3Aacme.test/send/m.room.message/'),
      headers: z.object({ authorization: z.literal(`Bearer ${KEY}`) }),
      raw: bytes(60_000),
      body: z.object({
        msgtype: z.literal('m.text'),
        formatted_body: html(/<(\/?b|br|\/a|a href="[^"<>]+")>/g),
        'm.mentions': z.strictObject({}),
      }),
    }),
    answer: [200, { event_id: '$1' }],
    shown: ({ body }) => body,
  },
};

/** One loopback server for all services. `answers` holds `[status, body, headers]` to give before the usual one. */
export function useStandIns() {
  let server;
  const standIns = {
    requests: [],
    answers: [],
    channel: (kind, more) => ({ name: 'ops', kind, ...SERVICES[kind].fields(server.url), ...more }),
  };

  async function answer(incoming, response) {
    const { url, method, headers } = incoming;
    const raw = await text(incoming);
    const isForm = headers['content-type'].includes('form');
    const body = isForm ? Object.fromEntries(new URLSearchParams(raw)) : JSON.parse(raw);
    const request = { url, method, headers, raw, body };
    const service = SERVICES[url.split('/')[1]];
    const { error } = service.request.safeParse(request);
    standIns.requests.push({ ...request, fault: error?.message });
    const [status, content, extra] = error ? [400, 'invalid'] : (standIns.answers.shift() ?? service.answer);
    response.writeHead(status, extra).end(typeof content === 'string' ? content : JSON.stringify(content));
  }

  beforeAll(async () => {
    server = await startServer(answer);
    standIns.url = server.url;
  });
  beforeEach(() => {
    Object.assign(standIns, { requests: [], answers: [] });
    vi.stubEnv('KOGUT_PRIVATE_CHAT_HOSTS', `chat.acme.test, 127.0.0.1:${server.port}`);
    for (const kind of ['telegram', 'pagerduty', 'pushover']) {
      vi.stubEnv(`KOGUT_${kind.toUpperCase()}_URL`, `${server.url}/${kind}/`);
    }
  });
  afterAll(() => server.stop());
  return standIns;
}

export const opened = {
  id: '5b0c7a52-6c1e-4f0a-9a53-0f6f3d1c2b11',
  event: 'incident.opened',
  title: 'checkout is down',
  lines: ['Expected 2xx, got 502', 'Since 14:46 UTC (2 s)'],
  link: 'https://kogut.acme.test/incidents/3f9c?project=eu&a=b',
  incident: { id: '3f9c', severity: 'critical' },
};
export const resolved = {
  ...opened,
  id: 'second',
  event: 'incident.resolved',
  title: 'Resolved: checkout is down',
};
export const testMessage = { ...opened, event: 'test', incident: null };
