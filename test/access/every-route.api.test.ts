import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { markDeploy } from '@/lib/changes/mark';
import { findHost } from '@/lib/hosts/find';
import { applyAlerts } from '@/lib/incidents/alerts';
import { db } from '@/lib/platform/database/client';
import { ROLES, SCOPES } from '@/lib/platform/operations/caller';
import { operations } from '@/lib/root/operations';
import { ADMIN, useKogut } from '../support/kogut';
import { startServer } from '../support/servers';
import { newSpanId, span, storeTestSpans } from '../traces/support';
import {
  ADMITTED,
  bulletinBody,
  channelBody,
  checkBody,
  holdBody,
  ruleBody,
  INTAKES,
  newName,
  ROUTES,
} from './routes';

const kogut = useKogut();
const FOREIGN_ORIGIN = { origin: 'https://elsewhere.test' };
const STRANGERS = ['anonymous', 'revoked token', 'ended session'];
/** In the name of everything that the other project has. */
const MARK = 'foreign';

const routes = operations.map(({ contract: { method, path } }) => {
  const key = `${method} ${path}`;
  return { key, method, path, ...ROUTES[key] };
});
const intakes = Object.entries(INTAKES).map(([key, sample]) => {
  const [method, path] = key.split(' ');
  return { key, method, path, who: 'agent', ...sample };
});
const guarded = routes.filter(({ who }) => who !== 'anyone');
const withinProject = routes.filter(({ who }) => ['read', 'ping', 'write'].includes(who));

const callers = {};
const incidents = {};
let target, other, limitedToken;

async function created(path, body, project) {
  const answer = await kogut.admin.post(`${path}?project=${project}`, body);
  expect(answer.status, JSON.stringify(answer.body)).toBe(201);
  return answer.body;
}

/** Makes a thing in a project, and returns what a path calls it. */
async function make(kind, project) {
  const name = newName(project === other ? MARK : 'own');
  if (kind === 'list') return 'pages';
  if (kind === 'incident') return incidents[project];
  if (kind === 'deploy') return (await markDeploy(project, { service: name, version: name })).id;
  if (kind === 'script error') {
    const { domain } = await created('/api/v1/sites', { domain: `${name}.test` }, project);
    await db().$client`
      insert into error_groups (id, site_id, message, first_seen, last_seen)
      select ${name}, id, ${name}, 0, 0 from sites where domain = ${domain}`;
    return name;
  }
  if (kind === 'trace') {
    // A 64-bit id, which names both the trace and its span.
    const id = newSpanId();
    await storeTestSpans(project, [span({ service: name, traceId: id.padStart(32, '0'), id, failed: true })]);
    return id;
  }
  if (kind === 'subscriber') {
    await db().$client`insert into subscribers values (${name}, ${`${name}@acme.test`}, 0, 0)`;
    return name;
  }
  if (kind === 'token')
    return (await created('/api/v1/tokens', { scope: 'read', label: 'spare' }, project)).id;
  if (kind === 'channel') return (await created('/api/v1/channels', channelBody(target, name), project)).name;
  if (kind === 'pin')
    return (await created('/api/v1/pins', { service: name, title: name, query: 'up' }, project)).id;
  if (kind === 'host') return (await created('/api/v1/hosts', { name }, project)).name;
  if (kind === 'site') return (await created('/api/v1/sites', { domain: `${name}.test` }, project)).domain;
  if (kind === 'host id') return (await findHost([project], await make('host', project))).id;
  if (kind === 'rule') return (await created('/api/v1/rules', ruleBody(), project)).id;
  if (kind === 'silence') return (await created('/api/v1/silences', holdBody(), project)).id;
  if (kind === 'maintenance') return (await created('/api/v1/maintenance', holdBody(), project)).id;
  if (kind === 'bulletin' || kind === 'update') {
    const path = '/api/v1/status-page/incidents';
    const { id } = await created(path, bulletinBody(), project);
    const update = { status: 'resolved', text: 'Over' };
    return kind === 'bulletin' ? id : (await created(`${path}/${id}/updates`, update, project)).id;
  }
  if (kind === 'heartbeat')
    return (await created('/api/v1/checks', { kind, name, service: name, everyMs: 60_000 }, project)).id;
  const check = kind && (await created('/api/v1/checks', checkBody(target, name), project));
  return kind === 'service' ? name : check?.id;
}

async function call(route, credentials, { thing, project, headers } = {}) {
  await kogut.forgetAttempts();
  const origin = kogut.web.nextUrl();
  const query = {
    ...route.query,
    ...(route.inQuery && { [route.inQuery]: thing }),
    ...(project && { project }),
  };
  const response = await fetch(
    `${origin}${route.path.replace(/\{\w+\}/g, thing)}?${new URLSearchParams(query)}`,
    {
      method: route.method,
      headers: Object.entries({ origin, ...route.headers, ...credentials, ...headers }).filter(
        ([, value]) => value,
      ),
      body: route.bytes ?? (route.body && JSON.stringify(route.body({ url: target.url, thing }))),
    },
  );
  const isEndless = response.headers.get('content-type') === 'text/event-stream';
  return {
    status: response.status,
    text: isEndless ? ((await response.body.cancel()) ?? '') : await response.text(),
  };
}

/** Every row of every table, or of one project, less what merely asking changes. */
async function storedRows(project = null) {
  const sql = db().$client;
  const tables = await sql`
    select tablename from pg_tables
    where schemaname = 'public' and tablename not in ('sign_in_limits', 'counter_totals', 'ping_attendance', 'downtimes')`;
  const selects = tables.map(
    ({ tablename }) => `select to_jsonb(t) - 'last_used_at' as row from "${tablename}" t`,
  );
  const rows = await sql.unsafe(
    `select row::text from (${selects.join(' union all ')}) everything
     where $1::text is null or row ->> 'project_id' = $1 order by 1`,
    [project],
  );
  return rows.map(({ row }) => row);
}

async function openIncidentIn(projectId, title) {
  const alert = { severity: 'critical', title, detail: null, serviceId: null, checkId: null };
  await applyAlerts(db(), [{ projectId, key: 'test', at: Date.now(), alert }]);
  const listed = async () => (await kogut.admin.get(`/api/v1/incidents?project=${projectId}`)).body.incidents;
  await expect.poll(listed).toHaveLength(1);
  incidents[projectId] = (await listed())[0].id;
}

beforeAll(async () => {
  target = await startServer();
  other = (await created('/api/v1/projects', { name: 'other' }, 'default')).id;
  for (const role of ROLES) callers[role] = (await kogut.person(role)).credentials;
  for (const scope of SCOPES) callers[`${scope} token`] = (await kogut.token(scope)).credentials;
  limitedToken = (await kogut.token('write', 'default')).credentials;

  const revoked = await created('/api/v1/tokens', { scope: 'write', label: 'revoked' }, 'default');
  await kogut.admin.delete(`/api/v1/tokens/${revoked.id}`);
  const ended = await kogut.signIn(ADMIN);
  await ended.post('/api/v1/auth/logout');
  callers['revoked token'] = { authorization: `Bearer ${revoked.token}` };
  callers['ended session'] = ended.credentials;
  callers.anonymous = {};
});
afterAll(() => target.stop());

test('every operation has a sample, and every sample an operation', () => {
  expect(routes.map(({ key }) => key).sort()).toEqual(Object.keys(ROUTES).sort());
  expect(routes.filter(({ path, of }) => path.includes('{') && !of)).toEqual([]);
});

test('each project gets an incident to aim at', async () => {
  await openIncidentIn('default', 'own is down');
  await openIncidentIn(other, `${MARK} is down`);
  await make('check', other);
  await make('channel', other);
  await make('site', other);
  await make('site', 'default');
});

// With no worker, whatever changes in the database was changed by a request.
describe('refusals change nothing', () => {
  beforeAll(() => kogut.stopWorker());
  afterAll(() => kogut.startWorker());

  test.each([...routes, ...intakes])('$key refuses the wrong callers and origins', async (route) => {
    const thing = await make(route.of, 'default');
    const before = await storedRows();
    const seen = {};
    const expected = {};
    for (const [name, credentials] of Object.entries(callers)) {
      const isAdmitted = route.who === 'anyone' || ADMITTED[route.who].includes(name);
      if (!isAdmitted) {
        seen[name] = (await call(route, credentials, { thing })).status;
        expected[name] = STRANGERS.includes(name) ? 401 : 403;
      } else if (route.method !== 'GET' && (credentials.cookie || route.who === 'anyone')) {
        const origins =
          route.who === 'anyone' ? [FOREIGN_ORIGIN.origin] : [FOREIGN_ORIGIN.origin, 'null', undefined];
        for (const origin of origins) {
          seen[`${name} from ${origin}`] = (
            await call(route, credentials, { thing, headers: { origin } })
          ).status;
          expected[`${name} from ${origin}`] = 403;
        }
      }
    }
    expect(seen).toEqual(expected);
    expect(await storedRows()).toEqual(before);
  });

  test.each(withinProject)('$key keeps a limited token out of another project', async (route) => {
    const thing = await make(route.of, other);
    const before = await storedRows();
    expect((await call(route, limitedToken, { thing, project: other })).status).toBe(404);
    expect(await storedRows()).toEqual(before);
  });

  test.each(intakes)('$key keeps a limited agent token out of another project', async (route) => {
    const { credentials } = await kogut.token('agent', 'default');
    expect((await call(route, credentials, { project: other })).status).toBe(404);
  });

  test.each(guarded.filter(({ of, foreign }) => of && !foreign))(
    "$key does not find another project's $of",
    async (route) => {
      const thing = await make(route.of, other);
      const before = await storedRows();
      for (const credentials of [callers.admin, callers['write token'], limitedToken]) {
        expect((await call(route, credentials, { thing })).status).toBe(404);
      }
      expect(await storedRows()).toEqual(before);
    },
  );

  test.each(routes.filter(({ method, of }) => method === 'GET' && !of))(
    '$key shows nothing of another project',
    async (route) => {
      for (const credentials of [callers.admin, limitedToken]) {
        expect((await call(route, credentials)).text).not.toContain(MARK);
      }
    },
  );

  test.each(routes.filter(({ foreign }) => foreign === 'creates'))(
    "$key leaves another project's $of of that name alone",
    async (route) => {
      const thing = await make(route.of, other);
      const before = await storedRows(other);
      expect((await call(route, limitedToken, { thing })).status).toBeLessThan(300);
      expect(await storedRows(other)).toEqual(before);
    },
  );
});

test.each([...routes, ...intakes])('$key admits the right callers', async (route) => {
  const admitted = route.who === 'anyone' ? Object.keys(callers) : ADMITTED[route.who];
  for (const name of admitted) {
    const credentials = route.endsSession ? (await kogut.person(name)).credentials : callers[name];
    // The Origin rule is for cookies: a token's own header proves that no browser added it.
    const headers = route.who !== 'anyone' && credentials.authorization ? FOREIGN_ORIGIN : {};
    const { status, text } = await call(route, credentials, {
      thing: await make(route.of, 'default'),
      headers,
    });
    expect(route.answers ? [route.answers] : [200, 201, 204], `${name}: ${text}`).toContain(status);
  }
});
