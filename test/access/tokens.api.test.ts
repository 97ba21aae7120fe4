import { beforeAll, expect, test } from 'vitest';
import { db } from '@/lib/platform/database/client';
import { useKogut } from '../support/kogut';

const kogut = useKogut({ worker: false });
let eu;
beforeAll(async () => void (eu = (await kogut.admin.post('/api/v1/projects', { name: 'EU' })).body));

const createToken = (fields) => kogut.admin.post('/api/v1/tokens', { scope: 'read', label: 'ci', ...fields });
const projectsSeenBy = async (client) =>
  (await client.get('/api/v1/projects')).body.projects.map(({ name }) => name);
const chosenBy = async (client, query = '') => {
  const { status, body } = await client.get(`/api/v1/summary${query}`);
  return body.project?.name ?? status;
};

test('a token is shown once and stored only as a hash', async () => {
  const { status, body } = await createToken();
  expect(status).toBe(201);
  expect(body).toEqual({ id: expect.stringMatching(/^[0-9a-f]{16}$/), token: expect.stringMatching(/^kg_/) });
  expect(JSON.stringify(await db().$client`select * from tokens`)).not.toContain(body.token.slice(3));
  const { tokens } = (await kogut.admin.get('/api/v1/settings')).body;
  expect(tokens).toContainEqual({
    id: body.id,
    label: 'ci',
    scope: 'read',
    project: null,
    managed: false,
    createdAt: expect.any(Number),
    lastUsedAt: null,
  });
});

test('a token counts only in the header, where it beats a cookie', async () => {
  const { token } = (await createToken()).body;
  expect((await kogut.anonymous.get(`/api/v1/projects?token=${token}&access_token=${token}`)).status).toBe(
    401,
  );
  expect((await kogut.anonymous.get('/api/v1/projects', { authorization: `bearer  ${token}` })).status).toBe(
    200,
  );
  expect((await kogut.admin.get('/api/v1/auth/me', { authorization: `Bearer ${token}` })).status).toBe(403);
  expect((await kogut.admin.get('/api/v1/auth/me', { authorization: 'Bearer kg_unknown' })).status).toBe(401);
});

test('revoking a token twice finds nothing the second time', async () => {
  const path = `/api/v1/tokens/${(await createToken()).body.id}`;
  expect([(await kogut.admin.delete(path)).status, (await kogut.admin.delete(path)).status]).toEqual([
    204, 404,
  ]);
});

test('a token without a project picks any, by id or by name', async () => {
  const client = await kogut.token('read');
  expect(await projectsSeenBy(client)).toEqual(['default', 'EU']);
  expect(await chosenBy(client)).toBe('default');
  expect(await chosenBy(client, `?project=${eu.id}`)).toBe('EU');
  expect(await chosenBy(client, '?project=eu')).toBe('EU');
  expect(await chosenBy(client, '?project=mars')).toBe(404);
});

test('a token made with a project knows no other', async () => {
  const client = await kogut.token('read', 'eu');
  expect(await projectsSeenBy(client)).toEqual(['EU']);
  expect(await chosenBy(client)).toBe('EU');
  expect(await chosenBy(client, '?project=default')).toBe(404);
});

test('an account that is limited to a project knows no other', async () => {
  const client = await kogut.person('editor');
  await db().$client`update users set project_ids = array[${eu.id}] where role = 'editor'`;
  expect(await projectsSeenBy(client)).toEqual(['EU']);
  expect(await chosenBy(client)).toBe('EU');
  expect(await chosenBy(client, '?project=default')).toBe(404);
});

test('an unknown project or scope, and a taken project name, are named as the fault', async () => {
  expect((await createToken({ project: 'mars' })).body).toMatchObject({
    status: 422,
    errors: [{ field: 'project' }],
  });
  expect((await createToken({ scope: 'root' })).body).toMatchObject({
    status: 422,
    errors: [{ field: 'scope' }],
  });
  expect((await kogut.admin.post('/api/v1/projects', { name: ' eu ' })).status).toBe(409);
});
