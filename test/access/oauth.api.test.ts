import { createHash, randomBytes } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { resolveClient } from '@/lib/access/oauth/clients';
import { describeServer } from '@/lib/access/oauth/discovery';
import { findGrantCaller } from '@/lib/access/oauth/find-caller';
import { pruneGrants } from '@/lib/access/oauth/grants';
import { isListedRedirect } from '@/lib/access/oauth/redirects';
import { syncFileUsers } from '@/lib/access/people/sync-users';
import { db } from '@/lib/platform/database/client';
import { DAY } from '@/lib/platform/duration';
import { createAuthority, createCertificate, startTlsServer } from '../support/certificates';
import { ADMIN, useKogut } from '../support/kogut';

const kogut = useKogut({ worker: false });
const CALLBACK = 'http://127.0.0.1:4711/callback';

// With no public URL each web process is an issuer of its own, so the flows stay with one.
const issuer = () => kogut.web.urls[0];
const defined = (fields) => new URLSearchParams(Object.entries(fields).filter(([, value]) => value != null));
const sql = (...parts) => db().$client(...parts);

async function send(path, options = {}) {
  const response = await fetch(issuer() + path, options);
  const text = await response.text();
  return { status: response.status, headers: response.headers, body: text && JSON.parse(text) };
}
const postForm = (path, fields, headers = {}) =>
  send(path, { method: 'POST', headers, body: defined(fields) });
const refusal = ({ status, body }) => `${status} ${body.error}`;

async function register(metadata = {}) {
  await kogut.forgetAttempts();
  const body = JSON.stringify({ client_name: 'Test Agent', redirect_uris: [CALLBACK], ...metadata });
  return send('/oauth/register', { method: 'POST', body });
}

/** An agent that is about to open the browser. `changes` alter its request. */
async function begin(changes = {}, person = kogut.admin) {
  const client_id = changes.client_id ?? (await register()).body.client_id;
  const code_verifier = randomBytes(32).toString('base64url');
  const request = defined({
    client_id,
    response_type: 'code',
    redirect_uri: CALLBACK,
    code_challenge: createHash('sha256').update(code_verifier).digest('base64url'),
    code_challenge_method: 'S256',
    resource: `${issuer()}/mcp`,
    state: 'a b&c',
    ...changes,
  }).toString();
  const headers = { ...person.credentials, origin: issuer() };
  const trade = (fields, sent) => postForm('/oauth/token', { client_id, ...fields }, sent);
  return {
    client_id,
    consent: () => send(`/api/v1/auth/consent?${defined({ request })}`, { headers }),
    allow: (name = 'Test Agent') =>
      send('/api/v1/auth/grants', { method: 'POST', headers, body: JSON.stringify({ request, name }) }),
    redeem: (code, fields, sent) =>
      trade({ grant_type: 'authorization_code', code, code_verifier, ...fields }, sent),
    refresh: (refresh_token, fields) => trade({ grant_type: 'refresh_token', refresh_token, ...fields }),
  };
}

const answerIn = (location) => Object.fromEntries(new URL(location).searchParams);
const codeOf = async (agent) => answerIn((await agent.allow()).body.location).code;

async function connect(changes, person) {
  const agent = await begin(changes, person);
  const code = await codeOf(agent);
  return { ...agent, code, ...(await agent.redeem(code)).body };
}

const callerOf = (token, origin = issuer()) => findGrantCaller(token, new Request(`${origin}/mcp`));

async function callMcp(token) {
  const response = await fetch(`${issuer()}/mcp`, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      ...(token && { authorization: `Bearer ${token}` }),
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'ping' }),
  });
  await response.text();
  return response;
}
const statusWith = async (token) => (await callMcp(token)).status;
const lastAudit = async () =>
  (await kogut.admin.get('/api/v1/audit?limit=1')).body.entries.map(
    ({ actor, text }) => `${actor} ${text}`,
  )[0];

describe('discovery', () => {
  test('leads from the 401 to the endpoints, from any page', async () => {
    const challenge = (await callMcp()).headers.get('www-authenticate');
    const resource = await (await fetch(/resource_metadata="(.+?)"/.exec(challenge)[1])).json();
    expect(resource).toMatchObject({ resource: `${issuer()}/mcp`, authorization_servers: [issuer()] });
    expect((await send('/.well-known/oauth-protected-resource')).body).toEqual(resource);

    const { body, headers } = await send('/.well-known/oauth-authorization-server');
    expect(body).toMatchObject({
      issuer: issuer(),
      token_endpoint: `${issuer()}/oauth/token`,
      code_challenge_methods_supported: ['S256'],
      client_id_metadata_document_supported: true,
    });
    expect(headers.get('access-control-allow-origin')).toBe('*');
    const preflight = await send('/oauth/token', { method: 'OPTIONS' });
    expect([preflight.status, preflight.headers.get('access-control-allow-origin')]).toEqual([204, '*']);
  });

  test('other paths and methods are refused', async () => {
    for (const name of ['openid-configuration', 'oauth-protected-resource/other'])
      expect((await send(`/.well-known/${name}`)).status).toBe(404);
    expect(refusal(await send('/oauth/token'))).toBe('405 invalid_request');
  });
});

describe('registration', () => {
  test('keeps the redirects that are safe, and a name that reads as it is', async () => {
    const safe = ['cursor://anysphere.cursor-mcp/oauth/callback', 'https://a.test/cb', 'http://[::1]/cb'];
    const client_name = `A\u202e\0\n${'b'.repeat(100)}`;
    const { status, body } = await register({ client_name, redirect_uris: [...safe, 'http://a.test/'] });
    expect([status, body.redirect_uris, body.client_secret]).toEqual([201, safe, undefined]);
    expect(body.client_name).toMatch(/^A b{57}…$/);
  });

  test('refuses what it cannot use', async () => {
    for (const uri of [
      'javascript://x/%0aalert(1)',
      'data:text/html,x',
      'http://localhost.a.test/',
      'http://localhost:1@a.test/',
      'https://a.test/#x',
      'https://bank.test@a.test/',
      '/callback',
    ])
      expect(refusal(await register({ redirect_uris: [uri] })), uri).toBe('400 invalid_redirect_uri');
    expect(refusal(await register({ redirect_uris: [] }))).toBe('400 invalid_client_metadata');
    expect(refusal(await register({ client_name: 'x'.repeat(20_000) }))).toBe('413 invalid_request');
    expect(refusal(await send('/oauth/register', { method: 'POST', body: '{' }))).toBe('400 invalid_request');
  });

  test('a client that asks for a secret must send it, in either way', async () => {
    const { client_id, client_secret } = (
      await register({ token_endpoint_auth_method: 'client_secret_basic' })
    ).body;
    const agent = await begin({ client_id });
    const code = await codeOf(agent);
    expect(refusal(await agent.redeem(code))).toBe('401 invalid_client');
    const authorization = `Basic ${btoa(`${client_id}:${client_secret}`)}`;
    const { body } = await agent.redeem(code, { client_id: null }, { authorization });
    expect(refusal(await agent.refresh(body.refresh_token, { client_secret: 'x' }))).toBe(
      '401 invalid_client',
    );
    expect((await agent.refresh(body.refresh_token, { client_secret })).status).toBe(200);
  });

  test('is bounded, and what nobody allowed is pruned', async () => {
    const agent = await connect();
    await sql`insert into oauth_clients (id, name, redirect_uris, seen_at)
      select 'old' || n, 'old', '{}', ${Date.now() - 8 * DAY} from generate_series(1, 1100) n`;
    const fresh = await begin();
    const count = async (condition) => (await sql`select 1 from oauth_clients where ${condition}`).length;
    expect(await count(sql`allowed_at is null`)).toBe(1000);
    await pruneGrants();
    expect(await count(sql`name = 'old'`)).toBe(0);
    expect([(await fresh.consent()).status, await statusWith(agent.access_token)]).toEqual([200, 200]);

    await sql`update sign_in_limits set full_at = now() + interval '1 hour'`;
    const tooMany = await send('/oauth/register', { method: 'POST', body: '{}' });
    expect(refusal(tooMany)).toBe('429 temporarily_unavailable');
    await kogut.forgetAttempts();
  });
});

test('a metadata document is fetched once, from a public address only, and must be its own', async () => {
  const authority = createAuthority();
  const asked = [];
  const server = await startTlsServer([createCertificate({ issuer: authority })], ({ url }, response) => {
    asked.push(url);
    if (url === '/moved') return response.writeHead(302, { location: '/good' }).end();
    const client_id = server.url + (url === '/stolen' ? '/good' : url);
    const padding = url === '/large' ? 'x'.repeat(20_000) : '';
    const document = { client_id, client_name: 'Test Agent', redirect_uris: ['http://127.0.0.1/callback'] };
    response.end(url === '/page' ? '<html>' : JSON.stringify({ ...document, padding }));
  });
  onTestFinished(server.stop);
  const agent = await begin({ client_id: `${server.url}/good` });
  expect((await agent.consent()).body.detail).toContain('not at a public address');
  expect((await (await begin({ client_id: agent.client_id }, kogut.anonymous)).consent()).status).toBe(401);
  expect(refusal(await agent.redeem('x'))).toBe('401 invalid_client');
  expect(asked).toEqual([]);

  const resolve = (path) =>
    resolveClient(server.url + path, new Request(issuer()), { allowPrivate: true, ca: authority.cert });
  const faults = { '/moved': '302', '/stolen': 'another client_id', '/large': '16 KiB', '/page': 'not JSON' };
  for (const [path, fault] of Object.entries(faults)) await expect(resolve(path)).rejects.toThrow(fault);
  await resolve('/good');
  await resolve('/good');
  expect(asked).toEqual([...Object.keys(faults), '/good']);
  expect((await agent.consent()).body).toMatchObject({
    name: 'Test Agent',
    domain: `127.0.0.1:${server.port}`,
  });
  expect(await statusWith((await agent.redeem(await codeOf(agent))).body.access_token)).toBe(200);
});

test('a server without internet access can turn metadata documents off', async () => {
  vi.stubEnv('KOGUT_CLIENT_DOCUMENTS', 'off');
  onTestFinished(() => void vi.unstubAllEnvs());
  const request = new Request(issuer());
  expect(await describeServer(request)).toMatchObject({ client_id_metadata_document_supported: false });
  await expect(resolveClient('https://127.0.0.1:9/client', request)).rejects.toThrow('turned off');
});

describe('consent', () => {
  test('names the agent and its destination, and answers with the state and the issuer', async () => {
    const agent = await begin({
      redirect_uri: 'http://127.0.0.1:50123/callback',
      resource: `${issuer()}/mcp/`,
    });
    const { refusalLocation, ...shown } = (await agent.consent()).body;
    expect(shown).toEqual({
      ...{ name: 'Test Agent', domain: null, destination: '127.0.0.1:50123', local: true, fault: null },
      ...{ email: ADMIN.email, role: 'admin', projects: null },
    });
    expect(answerIn(refusalLocation)).toEqual({ error: 'access_denied', state: 'a b&c', iss: issuer() });
    expect((await agent.allow('Another name')).status).toBe(409);
    const { location } = (await agent.allow()).body;
    expect(location).toMatch(/^http:\/\/127\.0\.0\.1:50123\/callback\?/);
    expect(answerIn(location)).toEqual({ code: expect.any(String), state: 'a b&c', iss: issuer() });
    expect(await lastAudit()).toBe('admin@acme.test connected the agent "Test Agent"');
  });

  test.each([
    { client_id: 'unknown' },
    { client_id: '\0' },
    { redirect_uri: 'http://localhost:4711/callback' },
    { redirect_uri: `${CALLBACK}/more` },
    { redirect_uri: `${CALLBACK}?more` },
  ])('%j leads nowhere', async (changes) => {
    const agent = await begin(changes);
    expect([(await agent.consent()).status, (await agent.allow()).status]).toEqual([400, 400]);
  });

  test.each([
    [{ code_challenge: null }, 'invalid_request'],
    [{ code_challenge_method: null }, 'invalid_request'],
    [{ code_challenge_method: 'plain' }, 'invalid_request'],
    [{ response_type: 'token' }, 'unsupported_response_type'],
    [{ resource: 'https://other.test/mcp' }, 'invalid_target'],
  ])('%j goes back as %s', async (changes, error) => {
    const agent = await begin(changes);
    expect(answerIn((await agent.consent()).body.refusalLocation)).toMatchObject({ error, iss: issuer() });
    expect((await agent.allow()).status).toBe(400);
  });

  test('only a loopback port may differ from the registered redirect', () => {
    const listed = ['http://localhost/cb', 'https://a.test/cb'];
    const port = fc.integer({ min: 1, max: 65_535 });
    const property = fc.property(port, fc.string({ minLength: 1 }), (number, text) => {
      expect(isListedRedirect(`http://localhost:${number}/cb`, listed)).toBe(true);
      expect(isListedRedirect(`https://a.test:${number}/cb`, listed)).toBe(false);
      expect(isListedRedirect(`http://localhost:${number}/cb${text}`, listed)).toBe(false);
      expect(isListedRedirect(`http://localhost:${number}@${text}/cb`, listed)).toBe(false);
    });
    fc.assert(property, { seed: 1 });
  });
});

describe('tokens', () => {
  test('work at /mcp of this address and nowhere else, and are stored as hashes', async () => {
    const { access_token, refresh_token, code } = await connect({ resource: null, redirect_uri: null });
    expect(await Promise.all([access_token, refresh_token, code].map(statusWith))).toEqual([200, 401, 401]);
    expect(await callerOf(access_token, 'https://other.test')).toBeNull();
    const agent = kogut.client({ authorization: `Bearer ${access_token}` });
    for (const path of ['services', 'users']) expect((await agent.get(`/api/v1/${path}`)).status).toBe(401);
    expect(JSON.stringify(await sql`select * from oauth_tokens, oauth_grants`)).not.toMatch(/kg[cor]_/);
  });

  test('a code needs its verifier, client, redirect and resource, and its reuse ends the grant', async () => {
    const [agent, other] = [await begin(), await begin()];
    const code = await codeOf(agent);
    for (const [fields, expected] of [
      [{ code_verifier: 'x'.repeat(43) }, '400 invalid_grant'],
      [{ code_verifier: null }, '400 invalid_request'],
      [{ client_id: other.client_id }, '400 invalid_grant'],
      [{ redirect_uri: 'http://127.0.0.1:1/callback' }, '400 invalid_grant'],
      [{ resource: 'https://other.test/mcp' }, '400 invalid_target'],
      [{ grant_type: 'password' }, '400 unsupported_grant_type'],
      [{ grant_type: 'refresh_token', refresh_token: code }, '400 invalid_grant'],
    ])
      expect(refusal(await agent.redeem(code, fields)), JSON.stringify(fields)).toBe(expected);
    const { body, headers } = await agent.redeem(code, { redirect_uri: CALLBACK, resource: issuer() });
    expect([await statusWith(body.access_token), headers.get('cache-control')]).toEqual([200, 'no-store']);
    expect(refusal(await agent.redeem(code))).toBe('400 invalid_grant');
    expect(await statusWith(body.access_token)).toBe(401);
  });

  test('refresh tokens rotate, and the reuse of one ends the grant', async () => {
    const agent = await connect();
    const next = (await agent.refresh(agent.refresh_token)).body;
    expect(await statusWith(next.access_token)).toBe(200);
    expect(refusal(await agent.refresh(agent.refresh_token))).toBe('400 invalid_grant');
    expect(await statusWith(next.access_token)).toBe(401);
    expect(refusal(await agent.refresh(next.refresh_token))).toBe('400 invalid_grant');
    expect(await lastAudit()).toBe(
      'admin@acme.test through Test Agent was disconnected, since a refresh token was used twice',
    );
  });

  test('of several uses at once one is answered, and the grant ends', async () => {
    const agent = await connect();
    const answers = await Promise.all(Array.from({ length: 6 }, () => agent.refresh(agent.refresh_token)));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 400, 400, 400, 400, 400]);
    expect(await statusWith(answers.find(({ status }) => status === 200).body.access_token)).toBe(401);
  });

  test('each kind expires', async () => {
    const [agent, late] = [await connect(), await begin()];
    const code = await codeOf(late);
    const age = (ms) => sql`update oauth_tokens set expires_at = expires_at - ${ms}`;
    await age(DAY);
    expect((await late.redeem(code)).body.error_description).toBe('the code has expired');
    expect(await statusWith(agent.access_token)).toBe(401);
    const { refresh_token } = (await agent.refresh(agent.refresh_token)).body;
    await age(30 * DAY);
    expect((await agent.refresh(refresh_token)).body.error_description).toBe('the refresh token has expired');
  });

  test.each(['access_token', 'refresh_token'])('revoking the %s ends the grant at once', async (kind) => {
    const [agent, other] = [await connect(), await begin()];
    const revoke = ({ client_id }) => postForm('/oauth/revoke', { client_id, token: agent[kind] });
    expect([(await revoke(other)).status, await statusWith(agent.access_token)]).toEqual([200, 200]);
    expect([(await revoke(agent)).status, await statusWith(agent.access_token)]).toEqual([200, 401]);
    expect(refusal(await agent.refresh(agent.refresh_token))).toBe('400 invalid_grant');
  });
});

describe('grants', () => {
  const grantsOf = async (person) => (await person.get('/api/v1/auth/grants')).body.grants;
  async function userBehind(person) {
    const [{ email }] = await grantsOf(person);
    return (await kogut.admin.get('/api/v1/users')).body.users.find((user) => user.email === email);
  }

  test("follow the person's rights, and end with a new password and with the person", async () => {
    const person = await kogut.person('editor');
    const first = await connect({}, person);
    const { id, email } = await userBehind(person);
    const name = `${email} through Test Agent`;
    expect(await callerOf(first.access_token)).toMatchObject({ kind: 'key', name, role: 'editor' });
    await kogut.admin.put(`/api/v1/users/${id}`, { role: 'viewer', projects: ['default'] });
    expect(await callerOf(first.access_token)).toMatchObject({ role: 'viewer', projectIds: ['default'] });

    const password = 'another long password';
    await kogut.admin.put(`/api/v1/users/${id}/password`, { password });
    expect(await statusWith(first.access_token)).toBe(401);
    const second = await connect({}, await kogut.signIn({ email, password }));
    expect(await statusWith(second.access_token)).toBe(200);
    await kogut.admin.delete(`/api/v1/users/${id}`);
    expect(await statusWith(second.access_token)).toBe(401);
  });

  test('do not return with a person who left kogut.toml', async () => {
    const account = { email: 'filed@acme.test', password: ADMIN.password };
    const listed = [{ ...account, role: 'viewer', projectIds: null }];
    await syncFileUsers(db(), listed);
    const { access_token } = await connect({}, await kogut.signIn(account));
    expect(await statusWith(access_token)).toBe(200);
    await syncFileUsers(db(), []);
    await syncFileUsers(db(), listed);
    expect(await statusWith(access_token)).toBe(401);
  });

  test('are listed and ended by their person, or by an admin of all projects', async () => {
    const person = await kogut.person('admin');
    const [agent, admins] = [await connect({}, person), await connect()];
    await statusWith(agent.access_token);
    const [{ id: ownId }, grant] = await grantsOf(kogut.admin);
    expect(grant).toMatchObject({
      own: false,
      destination: '127.0.0.1:4711',
      lastUsedAt: expect.any(Number),
    });

    const { users } = (await kogut.admin.get('/api/v1/users')).body;
    const { id } = users.find(({ email }) => email === grant.email);
    for (const rights of [{ projects: ['default'] }, { role: 'editor', projects: null }]) {
      await kogut.admin.put(`/api/v1/users/${id}`, rights);
      expect(await grantsOf(person)).toEqual([{ ...grant, own: true }]);
      expect((await person.delete(`/api/v1/auth/grants/${ownId}`)).status).toBe(404);
    }
    expect((await kogut.admin.delete(`/api/v1/auth/grants/${grant.id}`)).status).toBe(204);
    expect([await statusWith(agent.access_token), await statusWith(admins.access_token)]).toEqual([401, 200]);
    expect(await lastAudit()).toBe(
      `admin@acme.test disconnected the agent "${grant.email} through Test Agent"`,
    );
  });
});
