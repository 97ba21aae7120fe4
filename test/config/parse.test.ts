import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseConfig } from '@/lib/config/parse';
import { describeFault } from '@/lib/config/toml';

const CLEAN = `
[server]
url = "https://kogut.acme.test/"
trusted_proxies = ["10.0.0.0/8"]

[retention]
check_results = "45d"

[[service]]
name = "api"
depends_on = ["db"]
slo = { availability = 99.9, latency = "500ms", latency_objective = 99 }

[[service.check]]
id = "api-health"
name = "API health"
kind = "http"
target = "https://api.acme.test/health"
every = "1m30s"
headers = { X-Api_Key = "\${API_KEY}" }
expect = [{ status = "2xx" }, { response_time_below = "800ms", degraded = true }]

[[alert]]
kind = "webhook"
url = "https://hooks.acme.test/one"

[[alert]]
kind = "webhook"
url = "https://hooks.acme.test/two"
allow_private = true
`;
const ENVIRONMENT = { API_KEY: 'quote " and $& stay' };

const faultsOf = (text, environment = ENVIRONMENT) =>
  parseConfig(text, environment).faults?.map((fault) => describeFault('kogut.toml', fault));

test('keys become the fields of the API', () => {
  const { config } = parseConfig(CLEAN, ENVIRONMENT);
  expect(config.server).toEqual({ url: 'https://kogut.acme.test', trustedProxies: ['10.0.0.0/8'] });
  expect(config.retention).toEqual({ checkResultsMs: 45 * 86_400_000 });
  expect(config.services).toMatchObject([
    {
      name: 'api',
      project: 'default',
      dependsOn: ['db'],
      slo: { availability: 99.9, latencyMs: 500, latencyObjective: 99 },
      checks: [
        {
          fileId: 'api-health',
          input: {
            service: 'api',
            everyMs: 90_000,
            headers: { 'X-Api_Key': ENVIRONMENT.API_KEY },
            expect: [{ status: '2xx' }, { responseTimeBelowMs: 800, degraded: true }],
          },
        },
      ],
    },
  ]);
  expect(config.channels.map(({ input }) => input.name)).toEqual(['webhook', 'webhook-2']);
});

test.each([
  ['Windows line ends', (text) => text.replaceAll('\n', '\r\n')],
  ['capitals in keys', (text) => text.replace('every', 'Every').replace('[server]', '[Server]')],
  ['capitals in a kind', (text) => text.replace('"http"', '"HTTP"').replaceAll('"webhook"', '"Webhook"')],
  ['hyphens in keys', (text) => text.replace('allow_private', 'allow-private')],
  ['a duration in words', (text) => text.replace('1m30s', '90 Seconds')],
  ['one value for a list', (text) => text.replace('["db"]', '"db"')],
  ['single brackets for one table', (text) => text.replace('[[service.check]]', '[service.check]')],
])('%s give the clean result', (_name, vary) => {
  const varied = parseConfig(vary(CLEAN), ENVIRONMENT);
  expect(varied.faults).toBeUndefined();
  expect(varied).toEqual(parseConfig(CLEAN, ENVIRONMENT));
});

describe('a fault names its line and key', () => {
  test.each([
    [
      'every = "1m30s"',
      'evry = "30s"',
      'line 19: service.check.evry is not a known key; did you mean every?',
    ],
    ['every = "1m30s"', 'every = 30', 'line 19: service.check.every must be a duration with its unit'],
    ['every = "1m30s"', 'every = "10ms"', 'line 19: service.check.every must be at least 1s'],
    ['every = "1m30s"', 'every = 30s', 'line 19: every is not valid TOML'],
    ['"800ms"', '"soon"', 'line 21: service.check.expect.response_time_below must be a duration'],
    ['kind = "http"', 'kind = "htp"', 'line 17: service.check.kind must be one of http'],
    ['name = "API health"', '', 'line 14: service.check.name is required'],
    ['API_KEY', 'UNSET', 'line 20: service.check.headers.X-Api_Key needs the environment variable UNSET'],
    ['10.0.0.0/8', 'ten', 'line 4: server.trusted_proxies must be an address or a range'],
    ['acme.test/"', 'acme.test/panel"', 'line 3: server.url must not have a path'],
    ['allow_private = true', 'allow_private = "yes"', 'line 30: alert.allow_private must be true or false'],
    ['[retention]', '[retension]', 'line 6: retension is not a known key; did you mean retention?'],
    ['["db"]', '["api"]', 'line 11: service.depends_on names the service itself'],
    ['allow_private = true', '[[service]]\nname = "api"', 'line 31: service.name is used by another service'],
    ['allow_private = true', 'name = "webhook"', 'line 30: alert.name is used by another channel'],
  ])('%s as %s', (clean, broken, message) => {
    expect(faultsOf(CLEAN.replace(clean, broken))).toEqual([
      expect.stringContaining(`kogut.toml ${message}`),
    ]);
  });
});

test('a syntax error does not quote the file', () => {
  expect(faultsOf('[[alert]]\nsecret = "hunter2\n').join()).not.toContain('hunter2');
});

test('$${NAME} stays as text', () => {
  const { config } = parseConfig(
    CLEAN.replace('${API_KEY}', () => '$${API_KEY}'),
    {},
  );
  expect(config.services[0].checks[0].input.headers).toEqual({ 'X-Api_Key': '${API_KEY}' });
});

test('any damage gives a configuration or faults with lines, never an exception', () => {
  const scraps = [
    '',
    '"',
    '[',
    ']',
    '{',
    '=',
    '\n',
    '.',
    '1',
    'true',
    '${',
    '__proto__',
    '1979-05-27',
    '\\u0000',
  ];
  const edit = fc.tuple(fc.nat(CLEAN.length), fc.nat(12), fc.constantFrom(...scraps));
  fc.assert(
    fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
      const text = edits.reduce(
        (all, [at, cut, scrap]) => all.slice(0, at) + scrap + all.slice(at + cut),
        CLEAN,
      );
      const { config, faults } = parseConfig(text, ENVIRONMENT);
      expect(config ? true : faults.every(({ line }) => line >= 1)).toBe(true);
    }),
    { seed: 2027, numRuns: 1500 },
  );
});
