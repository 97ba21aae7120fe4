import fc from 'fast-check';

const AWKWARD = [
  ...['"', "'", "'''", '"""', '\\', '\\n', '#', '=', ' ', '[[x]]', '{', '}', 'ż', '日本', '🐓', 'a', 'B'],
  ...['$', '$$', '${HOME}', '$${HOME}', '${', '${1}', '$&'],
];
const textOf = (pieces) =>
  fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 5 }).map((parts) => `x${parts.join('')}`);
const line = textOf(AWKWARD);
const lines = textOf([...AWKWARD, '\n', '\r\n', '\t', '\x7f', '\x01']);
const name = line.map((text) => text.replaceAll('\\', ''));

/** Every secret holds this, and nothing else does. */
export const MARK = 'hush4hush2';
const secret = fc.nat(999).map((number) => `${MARK}${number}`);
const awkwardSecret = fc.tuple(line, secret).map((parts) => parts.join(''));

const optional = (fields, requiredKeys = []) => fc.record(fields, { requiredKeys, noNullPrototype: true });
const some = (thing, key) => fc.uniqueArray(thing, { maxLength: 3, selector: (each) => each[key].trim() });
const flag = fc.boolean();
const just = fc.constant;
const span = fc.integer({ min: 60_000, max: 86_400_000 });

const url = secret.chain((value) =>
  fc.constantFrom(
    'http://127.0.0.1:9/health?page=2',
    'http://127.0.0.1:9/?q=${HOME}',
    `http://me:${value}%40@127.0.0.1:9/`,
    `http://127.0.0.1:9/hooks/${value}/x?api_key=${value}`,
    `http://127.0.0.1:9/?k=${value}&stars=1`,
  ),
);
const assertion = fc.oneof(
  optional({ json: just('db.ok'), equals: fc.oneof(lines, flag, fc.constantFrom(0, 1.5, 1e20)) }, [
    'json',
    'equals',
  ]),
  optional({ json: just('token'), equals: awkwardSecret }, ['json', 'equals']),
  optional({ bodyContains: lines, degraded: flag }, ['bodyContains']),
  optional({ responseTimeBelowMs: fc.integer({ min: 1, max: 9999 }) }, ['responseTimeBelowMs']),
);
const checkOf = (kind, required, others) =>
  optional({ kind: just(kind), name: line, paused: flag, ...required, ...others }, [
    'kind',
    'name',
    ...Object.keys(required),
  ]);
const check = fc.oneof(
  checkOf(
    'http',
    { target: url },
    {
      everyMs: span,
      retries: fc.nat(10),
      verifyTls: flag,
      followRedirects: flag,
      headers: optional({
        Authorization: awkwardSecret,
        'X.Odd-Name': line,
        timeoutMs: line,
        'X-Id': secret,
      }),
      body: fc.oneof(
        lines,
        secret.map((value) => `{"password":"${value}"}`),
      ),
      expect: fc.array(assertion, { maxLength: 3 }),
    },
  ),
  checkOf(
    'postgres',
    { target: secret.map((value) => `postgres://me:${value}%2F@127.0.0.1:9/app`) },
    { query: just("select '\\'\n, 2") },
  ),
  checkOf('tcp', { target: just('127.0.0.1:9') }, { timeoutMs: just(1500) }),
  checkOf('heartbeat', { cron: just('0 3 * * *') }, { graceMs: span, timezone: just('Europe/Warsaw') }),
);

const service = optional(
  {
    name,
    checks: some(check, 'name'),
    charts: fc.array(
      optional({ title: fc.oneof(line, just('Same')), query: just('up{job="a\\\\b"}'), unit: just('${U}') }, [
        'title',
        'query',
      ]),
      { maxLength: 3 },
    ),
    settings: optional({
      public: flag,
      publicName: line,
      group: line,
      dependsOn: fc.subarray(['db', 'cache']),
      hosts: fc.array(line, { maxLength: 2 }),
      slo: optional({ availability: just(99.95), latencyMs: just(250), ignoreErrors: flag }),
    }),
  },
  ['name', 'checks', 'charts', 'settings'],
);

const channel = fc
  .tuple(
    optional(
      {
        name: fc.constantFrom('ops', 'on-call', 'on--call'),
        afterMs: span,
        severity: fc.constantFrom('warning', 'critical'),
        services: fc.array(name, { maxLength: 2 }),
      },
      ['name'],
    ),
    fc.oneof(
      fc.record({ kind: just('webhook'), url, secret: awkwardSecret, allowPrivate: flag }),
      fc.record({ kind: just('slack'), url: secret.map((value) => `http://127.0.0.1:9/${value}`) }),
      fc.record({ kind: just('telegram'), secret, chatId: just(-100) }),
      fc.record({
        kind: just('email'),
        to: just('a@acme.test'),
        from: just('b@acme.test'),
        smtp: just('127.0.0.1:9'),
        username: line,
        secret: awkwardSecret,
      }),
    ),
  )
  .map(([common, own]) => ({ ...common, ...own }));

const hold = fc
  .tuple(
    fc.integer({ min: Date.UTC(2100, 0), max: Date.UTC(2101, 0) }),
    optional({ reason: line }),
    fc.constantFrom(
      {},
      { repeat: 'weekly', weekdays: ['sun', 'mon'], timezone: 'Asia/Kathmandu', until: Date.UTC(2102, 0) },
    ),
  )
  .map(([starts, fields, repeats]) => ({
    scope: 'all',
    starts,
    ends: starts + 3_600_000,
    ...fields,
    ...repeats,
  }));

export const things = fc.record({
  services: some(service, 'name'),
  channels: some(channel, 'name'),
  hosts: some(
    fc.record({
      name,
      alerts: optional({ cpu: fc.constantFrom(null, 72.5), ignoreMounts: fc.array(line, { maxLength: 2 }) }),
    }),
    'name',
  ),
  rules: some(
    optional(
      {
        name: line,
        promql: just('up == 0\n  or vector(1) > 2'),
        forMs: span,
        summary: line.map((text) => text.replaceAll('{{', '')),
        paused: flag,
      },
      ['name', 'promql'],
    ),
    'name',
  ),
  sites: some(
    optional(
      {
        domain: fc.constantFrom('acme.test', 'shop.acme.test'),
        service: name,
        timezone: just('Europe/Warsaw'),
      },
      ['domain'],
    ),
    'domain',
  ),
  silences: fc.array(hold, { maxLength: 2 }),
  maintenance: fc.array(hold, { maxLength: 2 }),
  reminders: fc.option(fc.record({ criticalMs: fc.constantFrom(0, 1_800_000), warningMs: just(7_200_000) })),
});
