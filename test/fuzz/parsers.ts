import { readPluginOutput } from '@/agent/checks/plugin-output';
import { readTargetRule } from '@/agent/checks/target-rules';
import { decodeLogStream } from '@/agent/logs/container-stream';
import { numberAt } from '@/agent/machine/files';
import { cpuModel } from '@/agent/machine/hardware';
import { diskMounts } from '@/agent/machine/mounts';
import { parseSsLine } from '@/agent/sockets/read-ss';
import { isSafeRedirect } from '@/lib/access/oauth/redirects';
import { readAgent } from '@/lib/analytics/collect/agent';
import { readErrorReport } from '@/lib/analytics/errors/report';
import { normalDomain } from '@/lib/analytics/sites/domain';
import { parseCron } from '@/lib/checks/heartbeats/cron';
import { parseConfig } from '@/lib/config/parse';
import { readTime } from '@/lib/holds/typed-time';
import { parseCondition } from '@/lib/importers/gatus/condition';
import { parseYaml } from '@/lib/importers/gatus/parse-yaml';
import { expand } from '@/lib/importers/gatus/variables';
import { readDelivery } from '@/lib/intake/agent/read-delivery';
import { protobufFromJson } from '@/lib/intake/otlp/from-json';
import { scrubText } from '@/lib/intake/otlp/secrets';
import { decodeLabels, decodeWriteRequest } from '@/lib/intake/remote-write/decode';
import { parseAttributes } from '@/lib/logs/input';
import { guessSeverity } from '@/lib/logs/patterns/severity';
import { templateOf } from '@/lib/logs/patterns/shape';
import { parseTerms } from '@/lib/logs/read/terms';
import { durationArgument, showWindow, windowOf } from '@/lib/mcp/arguments';
import { applicationArgument, nodeArgument } from '@/lib/mcp/ids';
import { safeText } from '@/lib/mcp/signals/redact';
import { readMailbox, readServer } from '@/lib/notify/channels/email/address';
import { parseDuration } from '@/lib/platform/duration';
import { maskUrl } from '@/lib/probes/credentials';
import { parseResolverFiles } from '@/lib/probes/dial/name-servers';
import { parseJsonPath } from '@/lib/probes/http/json-path';
import { parseStatusPattern } from '@/lib/probes/http/status-pattern';
import { readTarget } from '@/lib/probes/http/target';
import { guessKind } from '@/lib/probes/kinds';
import { readPlace } from '@/lib/probes/place';
import { readConnection } from '@/lib/probes/postgres/target';
import { withoutLiterals } from '@/lib/probes/postgres/without-literals';
import { durationOf, timeOf, unescapeName } from '@/lib/promql/api/parameters';
import { readNumber } from '@/lib/promql/functions/number-text';
import { parseQuery, parseSelector } from '@/lib/promql/parse/parse';
import { readAddress } from '@/lib/status-page/subscribers/address';
import { groupIds } from '@/lib/traces/endpoint';
import { groupMessage } from '@/lib/traces/views/cause';
import { readTraceId } from '@/lib/traces/views/trace-id';
import { toJson } from './mutate';
import { framesSample, otlpSamples, writeSample } from './telemetry';

const CONFIG = `
[[service]]
name = "shop"
[[service.check]]
kind = "http"
name = "Front"
target = "https://shop.test/\${PAGE}"
every = "30s"
headers = { accept = "text/html" }
[[maintenance]]
starts = 2027-03-14T02:00:00Z
ends = "2027-03-14 04:00Z"
[[rule]]
name = "Down"
promql = "up == 0"
`;
const YAML =
  'base: &base\n  interval: 1m\nendpoints:\n  - <<: *base\n    conditions: ["[STATUS] == 200", {a: [b]}]\n';
const LINES = [
  '2027-01-02T15:04:05Z ERROR [cart] user 17 at 10.0.0.5:80 failed: "no stock" id=3f9a2c1b /a/b.js:1',
  '{"level":"warn","msg":"took 12ms","nested":{"list":[1]}}',
  '\x1b[31mlevel=info\x1b[0m msg="signed in" password=hunter2 Bearer abc https://a:b@shop.test/?token=c',
];
const STACK =
  'Uncaught Error: x\n    at pay (https://shop.test/main.3f9a2c1b.js?v=1:1:2)\npay@https://a.test/b.js:3:4';
const PLACES = [
  'https://a:b@shop.test:8443/a?token=b#c',
  '[::1]:5432',
  'postgres://a:b@db.test/shop?sslmode=require',
];
const DURATIONS = ['1h30m', '1.5 days', '500ms'];

const asJson = (value) => Buffer.from(toJson(value));
const parameter = (read) => (text) => read(new URLSearchParams({ given: text }), 'given');
const stamped = Buffer.from('2027-01-02T15:04:05.123456789Z started\n');

/**
 * Each parser with valid inputs to mutate: text, bytes or JSON values. The readers of OTLP's protobuf, of
 * webhooks and of headers are reached through their routes, in every-route.api.test.ts.
 */
export const PARSERS = {
  'Nagios output': [readPluginOutput, "DISK OK - free 3326 MB | '/ a'=2643MB;5948;5958;0;5968 b=1e3\nmore"],
  "an agent's target rule": [readTargetRule, '10.0.0.0/8:80', '*.shop.test', '[::1]:443'],
  "a container's log stream": [
    (bytes) => decodeLogStream(false, () => {}).push(bytes),
    Buffer.concat([Buffer.of(1, 0, 0, 0, 0, 0, 0, stamped.length), stamped]),
  ],
  '/proc/meminfo': [(text) => numberAt(text, 'MemTotal'), 'MemTotal:  8000 kB\nMemFree: 12 kB\n'],
  '/proc/cpuinfo': [cpuModel, 'processor\t: 0\nmodel name\t: A CPU @ 2GHz\nCPU part\t: 0xd0c\n'],
  '/proc/self/mountinfo': [diskMounts, '22 1 8:1 / /a\\040b rw,relatime shared:1 - ext4 /dev/sda1 rw\n'],
  'a line of ss': [
    (line) => [parseSsLine(line, true), parseSsLine(line, false)],
    '0 0 10.0.0.5:5432 [::ffff:10.0.0.6]:40000 users:(("postgres",pid=7,fd=3)) ino:1 cgroup:/a rtt:1.5/2',
  ],
  'resolv.conf and hosts': [
    (text) => parseResolverFiles(text, text),
    '127.0.0.1 localhost a # b\nsearch a.test b.test\noptions ndots:2\n',
  ],
  'a user agent': [
    readAgent,
    'Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Version/17.0 Safari/604.1',
  ],
  'a stack trace': [(stack) => readErrorReport({ message: stack, stack }), STACK],
  'a cron line': [
    (line) => parseCron(line).nextOnWall(0),
    '*/5 1-3,7 * jan mon-fri',
    '0 0 L * 5#2',
    '@daily',
  ],
  'a duration': [(text) => [parseDuration(text), durationArgument.safeParse(text)], ...DURATIONS],
  'a typed time': [
    (text) => readTime(text, 'Europe/Copenhagen'),
    '2027-03-14 2:00',
    '2027-03-14T02:00:00.5+01:00',
  ],
  'kogut.toml': [(text) => parseConfig(text, { PAGE: 'a' }), CONFIG],
  "Gatus's YAML": [(text) => parseYaml(expand(text, {}), 'config.yaml'), YAML],
  "Gatus's conditions": [parseCondition, 'len([BODY].a[0]) >= any(1, 2)', '[BODY] == pat(*a*)'],
  "an agent's delivery": [
    (value) => readDelivery(asJson(value), { from: 0, to: 1e12 }),
    { id: 'a', frames: framesSample() },
  ],
  ...Object.fromEntries(
    Object.entries(otlpSamples()).map(([signal, [json, message]]) => [
      `OTLP ${signal} as JSON`,
      [(value) => protobufFromJson(asJson(value), message), json],
    ]),
  ),
  'remote write': [decodeWriteRequest, writeSample()],
  "remote write's labels": [
    (bytes) => decodeLabels(bytes.toString('latin1'), 30),
    Buffer.from('0a060a0161120162', 'hex'),
  ],
  "a log line's pattern": [templateOf, ...LINES],
  "a log line's severity": [guessSeverity, ...LINES],
  'secrets in text': [(text) => [scrubText(text), safeText(text, 500)], ...LINES],
  'a log search': [
    (text) => [parseTerms(text), parseAttributes(text)],
    'a -b "c d"',
    'a=b,c="d"',
    '[["a","b"]]',
  ],
  'names and errors of spans': [
    (text) => [groupIds(text), groupMessage(text)],
    'GET /carts/17/3f9a2c1b',
    LINES[0],
  ],
  'a trace id': [readTraceId, `00-${'ab'.repeat(16)}-${'cd'.repeat(8)}-01`],
  "MCP's times": [
    (to) => showWindow(windowOf({ to })),
    'now-15m',
    '2027-01-02 15:04:05+01:00',
    '1798902245000',
  ],
  "MCP's ids": [
    (id) => [applicationArgument.safeParse(id), nodeArgument.safeParse(id)],
    'default:_:Unknown:shop',
  ],
  'mail addresses': [
    (text) => [readMailbox(text), readAddress(text), readServer(text)],
    '"A, B" <a+b@acme.test>',
  ],
  'addresses of targets': [
    (text) =>
      [readTarget, readPlace, readConnection, guessKind, normalDomain, isSafeRedirect].map((read) =>
        read(text),
      ),
    ...PLACES,
    "host=db.test port=5432 password='a b'",
  ],
  'credentials in a URL': [(text) => URL.canParse(text) && maskUrl(new URL(text).href, 'reader'), PLACES[0]],
  'a JSON path': [parseJsonPath, '$.a[0]["b c"].d'],
  'a status pattern': [parseStatusPattern, '2xx, 301-308, 404'],
  'SQL without its literals': [
    withoutLiterals,
    "select e'a\\'', $x$b$x$, 1.5e3 /* c /* d */ */ from \"t\" -- e",
  ],
  PromQL: [
    parseQuery,
    'sum by (job) (rate(up{a=~"b.+",c!="\\u00e9\\x41"}[5m] offset -1h)) / on (job) group_left (a) -b ^ 0x1f',
    'max_over_time((up @ 100 > bool 1)[1h:5m * 2]) or label_replace({"a.b"}, `c`, "$1", "d", "(.*)")',
  ],
  'a PromQL selector': [parseSelector, 'up{job=~"(a|b)+",c!=""}'],
  "Prometheus's times": [parameter(timeOf), '1798902245.5', '2027-01-02T15:04:05Z'],
  "Prometheus's durations": [parameter(durationOf), '1h30m', '1.5e3'],
  "Prometheus's names and numbers": [
    (text) => [unescapeName(text), readNumber(text)],
    'U__a_2e_b__c',
    '-1.5e3',
  ],
};
