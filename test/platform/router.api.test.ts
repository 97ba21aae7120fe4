import { Validator } from '@seriousme/openapi-schema-validator';
import { expect, test } from 'vitest';
import { handleApi } from '@/lib/root/api';
import { operations } from '@/lib/root/operations';
import { useKogut } from '../support/kogut';

const kogut = useKogut({ worker: false });
const LIMIT = 256 * 1024;
const DAY = 86_400_000;

let projects = 0;
const projectOfSize = (bytes) => JSON.stringify({ name: `project ${++projects}` }).padEnd(bytes);

async function postRaw(body) {
  const origin = kogut.web.nextUrl();
  const headers = { origin, ...kogut.admin.credentials };
  return (await fetch(`${origin}/api/v1/projects`, { method: 'POST', headers, body, duplex: 'half' })).status;
}

test('an unknown route is a problem with the headers of data', async () => {
  const { headers, body } = await kogut.admin.get('/api/v1/nothing');
  expect(body).toEqual({ type: 'about:blank', status: 404, title: 'Not Found', detail: 'no such route' });
  expect(Object.fromEntries(headers)).toMatchObject({
    'content-type': 'application/problem+json',
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
    'content-security-policy': expect.stringContaining("default-src 'none'"),
  });
});

test('a wrong method is told the right ones, and HEAD is GET without the body', async () => {
  const { status, headers } = await kogut.admin.delete('/api/v1/projects');
  expect([status, headers.get('allow')]).toEqual([405, 'GET, POST']);
  expect(await kogut.admin.send('HEAD', '/api/v1/projects')).toMatchObject({ status: 200, body: '' });
});

test.each([
  ['with Content-Length', (text) => text],
  ['in chunks', (text) => new Blob([text]).stream()],
])('a body %s may reach the limit and not pass it', async (_, asBody) => {
  expect(await postRaw(asBody(projectOfSize(LIMIT)))).toBe(201);
  expect(await postRaw(asBody(projectOfSize(LIMIT + 1)))).toBe(413);
});

test('a byte order mark is ignored, and text in another encoding is refused', async () => {
  expect(await postRaw(`\uFEFF${projectOfSize(0)}`)).toBe(201);
  expect(await postRaw(Buffer.from('{"name":"Zürich"}', 'latin1'))).toBe(400);
});

test('bad JSON is refused without being quoted', async () => {
  const { body } = await kogut.anonymous.post('/api/v1/auth/login', '{"password": hunter2}');
  expect(body).toMatchObject({ status: 400, detail: expect.stringContaining('not valid JSON') });
  expect(body.detail).not.toContain('hunter2');
});

test.each([
  ['', 'name: is required'],
  ['[]', 'must be an object'],
  ['{"name":7}', 'name: must be text'],
  ['{"name":"a","colour":"red"}', 'colour: is not a known field here'],
  ['{"name":"a\\u0000b"}', 'name: must not contain NUL'],
  ['{"name":"a\\ud800"}', 'name: must not contain NUL or broken characters'],
])('the body %s is refused with "%s"', async (sent, detail) => {
  const { body } = await kogut.admin.post('/api/v1/projects', sent);
  expect(body).toMatchObject({ status: 422, detail: expect.stringContaining(detail) });
});

test.each(['/api/v1/checks/a%00b', '/api/v1/search?q=a%00'])('%s is a bad request', async (path) => {
  expect((await kogut.admin.get(path)).status).toBe(400);
});

// Called directly, since Next.js fails on such a path before any route runs.
test('a path that is not UTF-8 is a bad request', async () => {
  const headers = kogut.admin.credentials;
  expect((await handleApi(new Request('http://kogut.test/api/v1/checks/%E0%A4', { headers }))).status).toBe(
    400,
  );
});

test.each([
  ['', DAY],
  ['range=', DAY],
  ['range=1h', DAY / 24],
  ['range=1y', 365 * DAY],
  [`from=1000&to=${1000 + 400 * DAY}`, 400 * DAY],
])('the range "%s" spans %i ms', async (query, span) => {
  const { range } = (await kogut.admin.get(`/api/v1/overview?${query}`)).body;
  expect(range.to - range.from).toBe(span);
});

test.each([
  ['range=2h', 'range'],
  ['range=1h&from=1&to=2', 'range'],
  ['from=1', 'to'],
  ['to=1', 'from'],
  ['from=2&to=2', 'to'],
  ['from=yesterday&to=2', 'from'],
  [`from=0&to=${400 * DAY + 1}`, 'from'],
])('the range "%s" is refused for its %s', async (query, field) => {
  expect((await kogut.admin.get(`/api/v1/overview?${query}`)).body).toMatchObject({
    status: 400,
    errors: [{ field }],
  });
});

test('the OpenAPI document is valid and describes every operation', async () => {
  const { body: document } = await kogut.anonymous.get('/api/v1/openapi.json');
  const validator = new Validator();
  expect(await validator.validate(structuredClone(document))).toEqual({ valid: true });
  expect(validator.version).toBe('3.1');
  expect(() => validator.resolveRefs()).not.toThrow();

  for (const { contract } of operations) {
    const described = document.paths[contract.path][contract.method.toLowerCase()];
    const inPath = described.parameters.filter((parameter) => parameter.in === 'path' && parameter.required);
    expect(described.operationId).toBe(contract.name);
    expect(inPath.map(({ name }) => `{${name}}`)).toEqual(contract.path.match(/\{\w+\}/g) ?? []);
  }

  expect(document.paths['/mcp'].post.tags).toEqual(['AI agents']);
  expect(document.paths['/oauth/token'].post.security).toEqual([]);

  const createToken = document.paths['/api/v1/tokens'].post;
  expect(createToken.security).toEqual([{ session: [] }]);
  expect(Object.keys(createToken.responses)).toEqual(expect.arrayContaining(['201', '401', '403', '422']));
  expect(createToken.requestBody.content['application/json'].schema).toMatchObject({
    required: ['scope', 'label'],
    properties: { scope: { enum: expect.arrayContaining(['read', 'write']) } },
  });
  expect(JSON.stringify(document.paths['/api/v1/checks'].post.requestBody)).toContain('followRedirects');
});
