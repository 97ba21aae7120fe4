import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { db } from '@/lib/platform/database/client';
import { ROLES, SCOPES } from '@/lib/platform/operations/caller';
import { operations } from '@/lib/root/operations';
import { ADMIN, useKogut } from '../support/kogut';
import { startServer } from '../support/servers';
import { ADMITTED, INTAKES, newName, ROUTES } from './routes';
import { MARK, thingsIn } from './things';

// With no worker, whatever changes in the database was changed by a request.
const kogut = useKogut({ worker: false });
const FOREIGN_ORIGIN = { origin: 'https://elsewhere.test' };
const STRANGERS = ['anonymous', 'revoked token', 'ended session'];

const routes = operations.map(({ contract: { method, path } }) => {
  const key = `${method} ${path}`;
  return { key, method, path, ...ROUTES[key] };
});
const intakes = Object.entries(INTAKES).map(([key, sample]) => {
  const [method, path] = key.split(' ');
  return { key, method, path, who: 'agent', ...sample };
});
const everything = [...routes, ...intakes];
const withinProject = everything.filter(({ who }) => !['anyone', 'session', 'admin'].includes(who));
const reads = routes.filter(({ who, method }) => who === 'read' || (method === 'GET' && who !== 'anyone'));
const ownedKinds = routes.filter(({ of, foreign }) => of && foreign !== 'shared').map(({ of }) => of);

/** Those named `limited …` may use only `default`. */
const callers = {};
/** May use only `view`, which is over `default` and an empty project. */
const viewCallers = {};
/** One thing of each kind, for the calls that leave it as it is. */
const [own, others] = [{}, {}];
let target, things, other, view;

async function call(route, credentials, { thing, project, headers } = {}) {
  if (route.path.includes('/auth/')) await kogut.forgetAttempts();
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
    ({ tablename }) =>
      `select to_jsonb(t) - '{last_used_at,last_seen_at,address,user_agent}'::text[] as row from "${tablename}" t`,
  );
  const rows = await sql.unsafe(
    `select row::text from (${selects.join(' union all ')}) everything
     where $1::text is null or row ->> 'project_id' = $1 order by 1`,
    [project],
  );
  return rows.map(({ row }) => row);
}

function admits({ who, instanceWide }, name) {
  if (instanceWide && name.startsWith('limited ')) return false;
  return who === 'anyone' || ADMITTED[who].includes(name.replace('limited ', ''));
}

const admitted = (route, among = callers) => Object.entries(among).filter(([name]) => admits(route, name));
const limited = (route) => admitted(route).filter(([name]) => name.startsWith('limited '));

/** The callers that get another status than the one expected, with what they got. */
async function exceptions(status, route, named, options) {
  const answers = await Promise.all(
    named.map(async ([name, credentials]) => [name, await call(route, credentials, options)]),
  );
  return answers.filter(([, answer]) => answer.status !== status);
}

async function person(role, projects) {
  const account = { email: `${newName(role)}@acme.test`, password: ADMIN.password };
  await things.created('/api/v1/users', { ...account, role, projects });
  return (await kogut.signIn(account)).credentials;
}

async function key(role, projects) {
  const { id } = await things.created('/api/v1/service-accounts', { name: newName(role), role, projects });
  const { key } = await things.created(`/api/v1/service-accounts/${id}/keys`, {});
  return { authorization: `Bearer ${key}` };
}

async function makeCallers() {
  for (const role of ROLES) {
    callers[role] = await person(role);
    callers[`limited ${role}`] = await person(role, ['default']);
    callers[`${role} key`] = await key(role);
  }
  for (const scope of SCOPES) callers[`${scope} token`] = (await kogut.token(scope)).credentials;
  for (const scope of ['write', 'deploy', 'agent'])
    callers[`limited ${scope} token`] = (await kogut.token(scope, 'default')).credentials;
  callers['limited editor key'] = await key('editor', ['default']);
  viewCallers['limited admin'] = await person('admin', [view]);
  viewCallers['limited editor key'] = await key('editor', [view]);

  const revoked = await things.created('/api/v1/tokens', { scope: 'write', label: 'revoked' });
  await kogut.admin.delete(`/api/v1/tokens/${revoked.id}`);
  const ended = await kogut.signIn(ADMIN);
  await ended.post('/api/v1/auth/logout');
  callers['revoked token'] = { authorization: `Bearer ${revoked.token}` };
  callers['ended session'] = ended.credentials;
  callers.anonymous = {};
}

beforeAll(async () => {
  target = await startServer();
  things = thingsIn(kogut, target);
  other = (await things.created('/api/v1/projects', { name: 'other' })).id;
  await things.created('/api/v1/projects', { name: 'empty' });
  view = (await things.created('/api/v1/projects', { name: 'view', members: ['default', 'empty'] })).id;
  await makeCallers();
  for (const kind of new Set(['incident', ...routes.map(({ of }) => of).filter(Boolean)])) {
    own[kind] = await things.make(kind, 'default');
    if (ownedKinds.includes(kind)) others[kind] = await things.make(kind, other);
  }
  await things.make('token', other);
  await things.sendSignals(other, MARK);
});
afterAll(() => target.stop());

test('every operation has a sample, and every sample an operation', () => {
  expect(routes.map(({ key }) => key).sort()).toEqual(Object.keys(ROUTES).sort());
  expect(routes.filter(({ path, of }) => path.includes('{') && !of)).toEqual([]);
});

describe('refusals', () => {
  let before;
  beforeAll(async () => void (before = await storedRows()));

  test.each(everything)('$key refuses the wrong callers and origins', async (route) => {
    const thing = own[route.of];
    const refused = Object.entries(callers).filter(([name]) => !admits(route, name));
    const [strangers, known] = [true, false].map((is) =>
      refused.filter(([name]) => STRANGERS.includes(name) === is),
    );
    expect(await exceptions(401, route, strangers, { thing })).toEqual([]);
    expect(await exceptions(403, route, known, { thing })).toEqual([]);
    if (route.method === 'GET') return;
    const isOpen = route.who === 'anyone';
    const browsers = admitted(route).filter(([name]) => ROLES.includes(name) || name === 'anonymous');
    for (const origin of isOpen ? [FOREIGN_ORIGIN.origin] : [FOREIGN_ORIGIN.origin, 'null', undefined]) {
      expect(await exceptions(403, route, browsers, { thing, headers: { origin } })).toEqual([]);
    }
  });

  test.each(withinProject)('$key keeps limited callers out of other projects and views', async (route) => {
    const options = { thing: others[route.of] ?? own[route.of], project: other };
    expect(
      await exceptions(404, route, [...limited(route), ...admitted(route, viewCallers)], options),
    ).toEqual([]);
    expect(await exceptions(404, route, limited(route).slice(0, 1), { ...options, project: view })).toEqual(
      [],
    );
  });

  test.each(routes.filter(({ of, foreign }) => of && !foreign))(
    "$key does not find another project's $of",
    async (route) => {
      const thing = others[route.of];
      const named = [admitted(route)[0], ...limited(route)];
      expect(await exceptions(404, route, named, { thing })).toEqual([]);
      if (route.method !== 'GET') return;
      expect(await exceptions(404, route, admitted(route, viewCallers), { thing, project: view })).toEqual(
        [],
      );
    },
  );

  test.each(withinProject.filter((route) => !reads.includes(route)))(
    '$key writes nothing through a view',
    async (route) => {
      const thing = own[route.of];
      const throughView = admitted(route, viewCallers);
      expect(
        await exceptions(403, route, [admitted(route)[0], ...throughView], { thing, project: view }),
      ).toEqual([]);
      expect(await exceptions(403, route, throughView, { thing, project: 'default' })).toEqual([]);
    },
  );

  test('change nothing', async () => expect(await storedRows()).toEqual(before));
});

test.each(reads)('$key answers the right callers, with nothing of another project', async (route) => {
  const secrets = [MARK, other, ...Object.values(others)];
  const asks = [...admitted(route), ...admitted(route, viewCallers).map((caller) => [...caller, view])];
  await Promise.all(
    asks.map(async ([name, credentials, project]) => {
      const { status, text } = await call(route, credentials, { thing: own[route.of], project });
      expect(status, `${name}: ${text}`).toBe(route.answers ?? 200);
      if (route.published) return;
      // Those who may use every project also see lists that span them, such as the tokens.
      if (name.startsWith('limited ') || (name === 'viewer' && !route.spansProjects))
        expect(
          secrets.filter((secret) => text.includes(secret)),
          `${name}: ${text}`,
        ).toEqual([]);
    }),
  );
});

test('the marks are found where they belong', async () => {
  const paths = ['services', 'hosts', 'sites', 'incidents', 'rules', 'holds', 'logs', 'traces', 'metrics'];
  for (const path of paths) {
    const { body } = await kogut.admin.get(`/api/v1/${path}?project=${other}`);
    expect(JSON.stringify(body), path).toContain(MARK);
  }
});

test.each(routes.filter(({ foreign }) => foreign === 'creates'))(
  "$key leaves another project's $of of that name alone",
  async (route) => {
    const before = await storedRows(other);
    const { status } = await call(route, callers['limited write token'], { thing: others[route.of] });
    expect(status).toBeLessThan(300);
    expect(await storedRows(other)).toEqual(before);
  },
);

describe('with a worker', () => {
  beforeAll(() => kogut.startWorker());

  test.each(everything.filter((route) => !reads.includes(route)))(
    '$key admits the right callers',
    async (route) => {
      // Of callers that differ only in rights that this route does not ask for, one stands for all.
      const named = admitted(route).filter(([name]) =>
        route.who === 'anyone'
          ? [...STRANGERS, 'viewer', 'read token'].includes(name)
          : !['admin key', 'limited editor', 'limited editor key', 'limited write token'].includes(name),
      );
      for (const [name, usual] of named) {
        const credentials = route.endsSession
          ? await person(name.replace('limited ', ''), name.startsWith('limited ') ? ['default'] : undefined)
          : usual;
        // The Origin rule is for cookies: a token's own header proves that no browser added it.
        const headers = route.who !== 'anyone' && credentials.authorization ? FOREIGN_ORIGIN : {};
        const { status, text } = await call(route, credentials, {
          thing: await things.make(route.of, 'default'),
          headers,
        });
        expect(route.answers ? [route.answers] : [200, 201, 204], `${name}: ${text}`).toContain(status);
      }
    },
  );
});
