import { ADMIN, SETUP_TOKEN } from '../support/kogut';
import { WRITE_HEADERS } from '../support/remote-write';

let names = 0;
export const newName = (prefix) => `${prefix}-${++names}`;

export const checkBody = ({ url }, service = newName('service')) => ({
  kind: 'http',
  name: newName(service),
  service,
  target: url,
  paused: true,
});
export const channelBody = ({ url }, name = newName('channel')) => ({
  kind: 'webhook',
  name,
  url,
  allowPrivate: true,
});
export const bulletinBody = () => ({ title: newName('bulletin'), impact: 'outage', text: 'Looking' });
export const ruleBody = () => ({ name: newName('rule'), promql: 'up == 0', paused: true });
const discoveredIds = ({ thing }) => ({ ids: [`${thing}-item`] });
export const holdBody = () => ({ scope: 'all', starts: Date.now() - 1000, ends: Date.now() + 3_600_000 });

const OWNER = { who: 'admin', instanceWide: true };
const shared = (of) => ({ of, foreign: 'shared' });

function prometheusRoutes(methods, paths) {
  const everything = '{__name__=~".+"}';
  const end = Date.now() / 1000 + 600;
  const query = { query: everything, 'match[]': everything, start: end - 1200, end, step: 60 };
  const keys = methods.flatMap((method) => paths.map((path) => `${method} /prometheus/api/v1/${path}`));
  return Object.fromEntries(keys.map((key) => [key, { who: 'read', query }]));
}

/**
 * Every route: who may call it, stated here apart from the contracts, and a call that succeeds.
 *
 * - `of` is the kind of thing that the path names, and `body` gets `{ url, thing }`.
 * - `answers` is the status of an admitted call when that is no success.
 * - `foreign` is 'creates' where another project's name makes a new thing in one's own, and 'shared' where
 *   the thing belongs to no project.
 * - `instanceWide` routes refuse callers that are limited to some projects.
 * - `published` routes show what the status page shows to everyone.
 * - `spansProjects` routes name every project that the caller may use.
 */
export const ROUTES = {
  'GET /healthz': { who: 'anyone' },
  'GET /metrics': { who: 'read' },
  'GET /api/v1/openapi.json': { who: 'anyone' },
  'GET /api/v1/config/schema.json': { who: 'anyone' },
  'GET /api/v1/checks': { who: 'read' },
  'GET /api/v1/stream': { who: 'read' },

  'GET /api/v1/auth': { who: 'anyone' },
  'POST /api/v1/auth/setup': { who: 'anyone', body: () => ({ token: SETUP_TOKEN, ...ADMIN }), answers: 409 },
  'POST /api/v1/auth/login': { who: 'anyone', body: () => ADMIN },
  'POST /api/v1/auth/logout': { who: 'session', endsSession: true },
  'GET /api/v1/auth/methods': { who: 'admin', instanceWide: true },
  'GET /api/v1/auth/me': { who: 'session' },
  'PUT /api/v1/auth/password': {
    who: 'session',
    endsSession: true,
    body: () => ({ currentPassword: ADMIN.password, newPassword: ADMIN.password }),
  },
  'GET /api/v1/auth/sessions': { who: 'session' },
  'DELETE /api/v1/auth/sessions': { who: 'session', endsSession: true },
  'DELETE /api/v1/auth/sessions/{id}': { who: 'session', of: 'list', foreign: 'shared', answers: 404 },
  'GET /api/v1/auth/consent': { who: 'session', query: { request: 'client_id=unknown' }, answers: 400 },
  'POST /api/v1/auth/grants': {
    who: 'session',
    body: () => ({ request: 'client_id=unknown', name: 'agent' }),
    answers: 400,
  },
  'GET /api/v1/auth/grants': { who: 'session' },
  'DELETE /api/v1/auth/grants/{id}': { who: 'session', of: 'list', foreign: 'shared', answers: 404 },
  'GET /api/v1/users': OWNER,
  'PUT /api/v1/users/{id}': { ...OWNER, ...shared('user'), body: () => ({ role: 'editor' }) },
  'PUT /api/v1/users/{id}/password': {
    ...OWNER,
    ...shared('user'),
    body: () => ({ password: ADMIN.password }),
  },
  'DELETE /api/v1/users/{id}': { ...OWNER, ...shared('user') },
  'GET /api/v1/service-accounts': OWNER,
  'POST /api/v1/service-accounts': { ...OWNER, body: () => ({ name: newName('robot'), role: 'admin' }) },
  'PUT /api/v1/service-accounts/{id}': {
    ...OWNER,
    ...shared('service account'),
    body: () => ({ role: 'editor' }),
  },
  'DELETE /api/v1/service-accounts/{id}': { ...OWNER, ...shared('service account') },
  'POST /api/v1/service-accounts/{id}/keys': { ...OWNER, ...shared('service account'), body: () => ({}) },
  'DELETE /api/v1/service-accounts/keys/{id}': { ...OWNER, ...shared('service key') },
  'POST /api/v1/users': {
    ...OWNER,
    body: () => ({ email: `${newName('person')}@acme.test`, role: 'admin', password: ADMIN.password }),
  },
  'POST /api/v1/tokens': { who: 'admin', body: () => ({ scope: 'write', label: 'new', project: 'default' }) },
  'DELETE /api/v1/tokens/{id}': { who: 'admin', of: 'token', foreign: 'shared' },
  'GET /api/v1/projects': { who: 'read', spansProjects: true },
  'POST /api/v1/projects': { ...OWNER, body: () => ({ name: newName('project') }) },
  'PUT /api/v1/projects/{id}': { ...OWNER, ...shared('project'), body: () => ({ name: newName('project') }) },
  'DELETE /api/v1/projects/{id}': { ...OWNER, ...shared('project') },
  'GET /api/v1/audit': { who: 'admin', spansProjects: true },

  'GET /api/v1/analytics': { who: 'read' },
  'GET /api/v1/analytics.csv': { who: 'read' },
  'GET /api/v1/analytics/{list}': { who: 'read', of: 'list', foreign: 'shared' },
  'GET /api/v1/analytics/events/properties': { who: 'read', query: { event: 'signup' } },
  'GET /api/v1/analytics/vitals': { who: 'read' },
  'GET /api/v1/analytics/errors': { who: 'read' },
  'GET /api/v1/analytics/errors/{id}': { who: 'read', of: 'script error' },

  'GET /api/v1/logs': { who: 'read' },
  'GET /api/v1/logs/tail': { who: 'read' },
  'GET /api/v1/logs/histogram': { who: 'read' },
  'GET /api/v1/logs/patterns': { who: 'read' },
  'GET /api/v1/metrics': { who: 'read' },
  'GET /api/v1/metrics/chart': { who: 'read', query: { query: '{__name__=~".+"}' } },
  ...prometheusRoutes(['GET', 'POST'], ['query', 'query_range', 'series', 'labels', 'query_exemplars']),
  ...prometheusRoutes(['GET'], ['metadata', 'status/buildinfo', 'rules', 'alerts']),
  'GET /prometheus/api/v1/label/{name}/values': { who: 'read', of: 'list', foreign: 'shared' },

  'GET /api/v1/summary': { who: 'read' },
  'GET /api/v1/overview': { who: 'read' },
  'GET /api/v1/search': { who: 'read', query: { q: '-' } },
  'GET /api/v1/settings': { who: 'read' },
  'PUT /api/v1/settings/reminders': { who: 'write', body: () => ({ criticalMs: 600_000, warningMs: 0 }) },
  'GET /api/v1/metrics/source': { who: 'read' },
  'POST /api/v1/metrics/source/test': { who: 'write', answers: 404 },
  'PUT /api/v1/metrics/source': { who: 'write', body: ({ url }) => ({ url }) },
  'DELETE /api/v1/metrics/source': { who: 'write' },
  'GET /api/v1/config/export': { who: 'write' },
  'GET /api/v1/config/status': { who: 'read' },
  'GET /api/v1/warnings': { who: 'read' },
  'GET /api/v1/status-page': { who: 'read' },
  'PUT /api/v1/status-page': { who: 'write', instanceWide: true, body: () => ({ title: 'Acme' }) },
  'GET /api/v1/status-preview': { who: 'read', published: true },
  'GET /api/v1/ai': { who: 'read' },
  'GET /api/v1/watchdog': { who: 'read' },
  'PUT /api/v1/watchdog/edge': {
    who: 'write',
    instanceWide: true,
    body: ({ url }) => ({ url, token: 'a-token' }),
  },
  'DELETE /api/v1/watchdog/edge': { who: 'write', instanceWide: true },
  'PUT /api/v1/watchdog/heartbeat-url': { who: 'write', instanceWide: true, body: ({ url }) => ({ url }) },
  'DELETE /api/v1/watchdog/heartbeat-url': { who: 'write', instanceWide: true },

  'GET /api/v1/application-ids': { who: 'read' },
  'GET /api/v1/services': { who: 'read' },
  'GET /api/v1/services/{name}': { who: 'read', of: 'service' },
  'GET /api/v1/map': { who: 'read' },
  'GET /api/v1/services/{name}/neighbours': { who: 'read', of: 'service' },
  'GET /api/v1/anomalies': { who: 'read' },
  'GET /api/v1/services/{name}/slo': { who: 'read', of: 'service' },
  'GET /api/v1/services/{name}/diagnosis': { who: 'read', of: 'service' },
  'GET /api/v1/services/{name}/report': { who: 'read', of: 'service' },
  'GET /api/v1/services/{name}/report.csv': { who: 'read', of: 'service' },
  'GET /api/v1/report': { who: 'read' },
  'GET /api/v1/report.csv': { who: 'read' },
  'PUT /api/v1/services/{name}': {
    who: 'write',
    of: 'service',
    body: () => ({ public: true }),
    foreign: 'creates',
  },
  'DELETE /api/v1/services/{name}': { who: 'write', of: 'service' },

  'POST /api/v1/checks': { who: 'write', body: checkBody },
  'POST /api/v1/checks/test': { who: 'write', of: 'check', inQuery: 'id', body: checkBody },
  'GET /api/v1/checks/{id}': { who: 'read', of: 'check' },
  'PUT /api/v1/checks/{id}': { who: 'write', of: 'check', body: checkBody },
  'DELETE /api/v1/checks/{id}': { who: 'write', of: 'check' },
  'PUT /api/v1/checks/{id}/paused': { who: 'write', of: 'check', body: () => ({ paused: false }) },
  'POST /api/v1/checks/{id}/test': { who: 'write', of: 'check' },
  'POST /api/v1/checks/{id}/ping-url': { who: 'write', of: 'heartbeat' },
  'POST /api/v1/checks/{id}/ping': { who: 'ping', of: 'heartbeat' },
  'GET /api/v1/checks/{id}/detail': { who: 'read', of: 'check' },
  'GET /api/v1/checks/{id}/history': { who: 'read', of: 'check' },

  'GET /api/v1/alerts': { who: 'read' },
  'GET /api/v1/incidents': { who: 'read' },
  'GET /api/v1/incidents/{id}': { who: 'read', of: 'incident' },
  'GET /api/v1/incidents/{id}/visitors': { who: 'read', of: 'incident' },
  'POST /api/v1/incidents/{id}/diagnosis': { who: 'read', of: 'incident' },
  'POST /api/v1/alerts/resolve': { who: 'write', body: () => ({ ids: ['0000000000000000'] }) },
  'GET /api/v1/drafts': { who: 'read' },
  'POST /api/v1/drafts/{id}/approve': { who: 'admin', of: 'draft' },
  'POST /api/v1/drafts/{id}/reject': { who: 'admin', of: 'draft' },
  'POST /api/v1/incidents/{id}/ack': { who: 'write', of: 'incident' },
  'POST /api/v1/incidents/{id}/notes': { who: 'write', of: 'incident', body: () => ({ text: 'Looking' }) },

  'GET /api/v1/status-page/services': { who: 'read' },
  'GET /api/v1/status-page/incidents': { who: 'read' },
  'POST /api/v1/status-page/incidents': { who: 'write', body: bulletinBody },
  'PUT /api/v1/status-page/incidents/{id}': { who: 'write', of: 'bulletin', body: () => ({ title: 'Slow' }) },
  'DELETE /api/v1/status-page/incidents/{id}': { who: 'write', of: 'bulletin' },
  'POST /api/v1/status-page/incidents/{id}/updates': {
    who: 'write',
    of: 'bulletin',
    body: () => ({ status: 'identified', text: 'Found it' }),
  },
  'PUT /api/v1/status-page/incidents/updates/{id}': {
    who: 'write',
    of: 'update',
    body: () => ({ text: 'Oh' }),
  },

  'POST /api/deploys': { who: 'deploy', body: () => ({ service: 'deployed', version: newName('v') }) },
  'GET /api/deploys/{id}': { who: 'deploy', of: 'deploy' },
  'POST /api/changes': { who: 'deploy', body: () => ({ title: newName('change') }) },
  'GET /api/v1/changes': { who: 'read' },
  'POST /api/v1/changes': { who: 'write', body: () => ({ title: newName('change') }) },
  'DELETE /api/v1/changes/{id}': { who: 'write', of: 'deploy' },
  'POST /hooks/github': { who: 'anyone', answers: 401 },
  'POST /hooks/vercel': { who: 'anyone', answers: 401 },
  'GET /api/v1/hooks': { who: 'read' },
  'PUT /api/v1/hooks/github': { who: 'write', instanceWide: true, body: () => ({ workflows: ['Deploy'] }) },
  'POST /api/v1/hooks/github/secret': { who: 'write', instanceWide: true },
  'DELETE /api/v1/hooks/github/secret': { who: 'write', instanceWide: true },
  'PUT /api/v1/hooks/vercel/secret': {
    who: 'write',
    instanceWide: true,
    body: () => ({ secret: 'from-vercel' }),
  },
  'DELETE /api/v1/hooks/vercel/secret': { who: 'write', instanceWide: true },

  'GET /api/v1/holds': { who: 'read' },
  'GET /api/v1/maintenance/history': { who: 'read' },
  'GET /api/v1/rules': { who: 'read' },
  'GET /api/v1/rules/preview': { who: 'read', answers: 400 },
  'GET /api/v1/rules/{id}': { who: 'read', of: 'rule' },
  'POST /api/v1/rules': { who: 'write', body: ruleBody },
  'PUT /api/v1/rules/{id}': { who: 'write', of: 'rule', body: ruleBody },
  'DELETE /api/v1/rules/{id}': { who: 'write', of: 'rule' },
  'POST /api/v1/silences': { who: 'write', body: holdBody },
  'PUT /api/v1/silences/{id}': { who: 'write', of: 'silence', body: holdBody },
  'POST /api/v1/silences/{id}/end': { who: 'write', of: 'silence' },
  'DELETE /api/v1/silences/{id}': { who: 'write', of: 'silence' },
  'POST /api/v1/maintenance': { who: 'write', body: holdBody },
  'PUT /api/v1/maintenance/{id}': { who: 'write', of: 'maintenance', body: holdBody },
  'POST /api/v1/maintenance/{id}/end': { who: 'write', of: 'maintenance' },
  'DELETE /api/v1/maintenance/{id}': { who: 'write', of: 'maintenance' },

  'GET /api/v1/subscribers': { who: 'admin', instanceWide: true },
  'GET /api/v1/subscribers.csv': { who: 'admin', instanceWide: true },
  'DELETE /api/v1/subscribers/{id}': {
    who: 'admin',
    instanceWide: true,
    of: 'subscriber',
    foreign: 'shared',
  },

  'POST /api/v1/import': { who: 'write', body: (given) => ({ checks: [{ input: checkBody(given) }] }) },
  'POST /api/v1/channels': { who: 'write', body: channelBody },
  'PUT /api/v1/channels/{name}': {
    who: 'write',
    of: 'channel',
    body: (given) => channelBody(given, given.thing),
  },
  'GET /api/v1/metrics/table': { who: 'read', query: { query: '{__name__=~".+"}' } },
  'GET /api/v1/metrics/csv': { who: 'read', query: { query: '{__name__=~".+"}' } },
  'GET /api/v1/traces': { who: 'read' },
  'GET /api/v1/traces/summary': { who: 'read' },
  'GET /api/v1/traces/errors': { who: 'read' },
  'GET /api/v1/traces/heatmap': { who: 'read' },
  'GET /api/v1/traces/outliers': { who: 'read' },
  'GET /api/v1/traces/{id}': { who: 'read', of: 'trace' },
  'GET /api/v1/traces/{id}/spans/{spanId}': { who: 'read', of: 'trace' },
  'GET /api/v1/pins': { who: 'read' },
  'POST /api/v1/pins': {
    who: 'write',
    body: () => ({ service: newName('service'), title: 'Up', query: 'up' }),
  },
  'PUT /api/v1/pins/{id}': { who: 'write', of: 'pin', body: () => ({ unit: newName('unit') }) },
  'DELETE /api/v1/pins/{id}': { who: 'write', of: 'pin' },
  'GET /api/v1/inspections': { who: 'read' },
  'GET /api/v1/services/{name}/inspections': { who: 'read', of: 'service' },
  'GET /api/v1/nodes': { who: 'read' },
  'GET /api/v1/nodes/{name}': { who: 'read', of: 'host' },
  'GET /api/v1/hosts': { who: 'read' },
  'POST /api/v1/hosts': { who: 'write', body: () => ({ name: newName('host') }) },
  'GET /api/v1/hosts/{name}': { who: 'read', of: 'host' },
  'GET /api/v1/hosts/{name}/charts': { who: 'read', of: 'host' },
  'GET /api/v1/hosts/{name}/containers/{container}': { who: 'read', of: 'host' },
  'GET /api/v1/hosts/{name}/units/{unit}': { who: 'read', of: 'host' },
  'PUT /api/v1/hosts/{name}/alerts': { who: 'write', of: 'host', body: () => ({ cpu: 80 }) },
  'DELETE /api/v1/hosts/{name}': { who: 'write', of: 'host' },
  'GET /api/v1/hosts/{name}/discovered': { who: 'read', of: 'host' },
  'GET /api/v1/hosts/{name}/connections': { who: 'read', of: 'host' },
  'POST /api/v1/discovered/dismiss': { who: 'write', of: 'host id', body: discoveredIds },
  'POST /api/v1/discovered/restore': { who: 'write', of: 'host id', body: discoveredIds },
  'POST /api/v1/discovered/monitor': {
    who: 'write',
    of: 'host',
    body: ({ thing }) => ({ host: thing, service: newName('service'), check: null }),
  },
  'GET /api/v1/sites': { who: 'read' },
  'POST /api/v1/sites': { who: 'write', body: () => ({ domain: `${newName('site')}.test` }) },
  'PUT /api/v1/sites/{domain}': { who: 'write', of: 'site', body: () => ({ service: 'web' }) },
  'DELETE /api/v1/sites/{domain}': { who: 'write', of: 'site' },
  'DELETE /api/v1/channels/{name}': { who: 'write', of: 'channel' },
  'POST /api/v1/channels/{name}/test': { who: 'write', of: 'channel' },
};

/** The routes that take telemetry, each with an empty delivery. They are no operations. */
export const INTAKES = {
  'POST /prometheus/api/v1/write': { headers: WRITE_HEADERS, bytes: Buffer.of(0) },
  'POST /v1/traces': { headers: { 'content-type': 'application/json' }, bytes: Buffer.from('{}') },
  'POST /v1/logs': { headers: { 'content-type': 'application/json' }, bytes: Buffer.from('{}') },
  'POST /v1/metrics': { headers: { 'content-type': 'application/json' }, bytes: Buffer.from('{}') },
};

const PEOPLE = ['viewer', 'editor', 'admin'];
const WRITING_KEYS = ['editor key', 'admin key'];

/** The callers behind each word of the API's documentation. */
export const ADMITTED = {
  session: PEOPLE,
  read: [...PEOPLE, 'read token', 'write token', 'viewer key', ...WRITING_KEYS],
  ping: ['editor', 'admin', 'write token', 'ping token', ...WRITING_KEYS],
  write: ['editor', 'admin', 'write token', ...WRITING_KEYS],
  deploy: ['deploy token', ...WRITING_KEYS],
  agent: ['agent token', ...WRITING_KEYS],
  admin: ['admin'],
};
