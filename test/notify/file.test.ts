import { expect, test } from 'vitest';
import { parseConfig } from '@/lib/config/parse';
import { channelSchemas } from '@/lib/notify/input';

const KEY = 'k'.repeat(32);
const URL = 'https://acme.test/ops';
const read = (keys) => parseConfig(`[[alert]]\n${keys.replaceAll('; ', '\n')}`, { KEY });

const TABLES = {
  slack: [`url = "${URL}"`, { url: URL }],
  discord: [`url = "${URL}"`, { url: URL }],
  teams: [`url = "${URL}?a=%2F&sig=\${KEY}"`, { url: `${URL}?a=%2F&sig=${KEY}` }],
  telegram: ['secret = "1:${KEY}"; chat_id = -100200; topic = 4', { chatId: '-100200', topic: 4 }],
  matrix: [`url = "${URL}"; secret = "\${KEY}"; room = "!a:acme.test"`, { room: '!a:acme.test' }],
  email: [
    'smtp = "acme.test:465"; from = "a@acme.test"; to = "b@acme.test, c@acme.test"; username = "a"; secret = "${KEY}"',
    { to: ['b@acme.test', 'c@acme.test'], secret: KEY },
  ],
  ntfy: ['url = "acme.test/ops"; allow_private = true', { url: URL, allowPrivate: true }],
  pushover: ['secret = "${KEY}"; user = "u"; emergency = true', { user: 'u', emergency: true }],
  gotify: [`url = "${URL}"; secret = "\${KEY}"`, { secret: KEY }],
  pagerduty: ['secret = "${KEY}"', { secret: KEY }],
  webhook: [`url = "${URL}"`, { url: URL }],
};

test.each(channelSchemas.map(({ shape }) => shape.kind.value))(
  'kogut.toml takes %s, with routing',
  (kind) => {
    const [keys, fields] = TABLES[kind];
    const { config } = read(
      `kind = "${kind}"; ${keys}; services = "api"; severity = "critical"; after = "10m"`,
    );
    expect(config.channels).toMatchObject([
      { input: { name: kind, kind, ...fields, services: ['api'], severity: 'critical', afterMs: 600_000 } },
    ]);
  },
);

test.each([
  ['kind = "slack"', /url.*is required/],
  ['kind = "telegram"; secret = "1:a"', /chat_id.*is required/],
  ['kind = "email"; smtp = "acme.test"; from = "a@acme.test"', /to.*is required/],
  ['kind = "email"; smtp = "a"; from = "a@a"; to = "a@a"; username = "a"; tls = "none"', /tls.*in the clear/],
])('%s is refused', (keys, fault) => {
  expect(JSON.stringify(read(keys).faults)).toMatch(fault);
});
