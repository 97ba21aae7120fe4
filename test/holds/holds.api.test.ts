import { beforeAll, describe, expect, test } from 'vitest';
import { DAY, HOUR } from '@/lib/platform/duration';
import { ADMIN, useKogut } from '../support/kogut';

const kogut = useKogut({ worker: false });
const NOW = Date.now();
const body = {
  scope: 'service',
  name: 'api',
  starts: NOW - HOUR,
  ends: NOW + HOUR,
  reason: 'database upgrade',
};
const listed = async () => (await kogut.admin.get('/api/v1/settings')).body.holds;

beforeAll(async () => {
  await kogut.admin.put('/api/v1/services/api', { hosts: ['box-1'] });
  await kogut.admin.put('/api/v1/services/web', {});
});

describe.each([
  ['silence', '/api/v1/silences', '/api/v1/maintenance'],
  ['maintenance', '/api/v1/maintenance', '/api/v1/silences'],
])('%s', (kind, path, otherPath) => {
  test('is added, listed, changed and deleted, and only as its own kind', async () => {
    const created = await kogut.admin.post(path, body);
    const { id } = created.body;
    expect([created.status, id]).toEqual([201, expect.stringMatching(/^[0-9a-f]{16}$/)]);
    expect(await listed()).toMatchObject([{ ...body, id, kind, active: true, createdBy: ADMIN.email }]);
    expect((await kogut.admin.put(`${otherPath}/${id}`, body)).status).toBe(404);
    expect((await kogut.admin.delete(`${otherPath}/${id}`)).status).toBe(404);

    const later = { scope: 'all', name: null, starts: NOW + DAY, ends: NOW + 91 * DAY };
    const token = await kogut.token('write');
    expect((await token.put(`${path}/${id}`, later)).status).toBe(204);
    expect(await listed()).toMatchObject([
      { ...later, id, reason: null, active: false, createdBy: ADMIN.email },
    ]);
    expect((await token.post(`${path}/${id}/end`)).status).toBe(409);

    expect((await token.delete(`${path}/${id}`)).status).toBe(204);
    expect((await token.delete(`${path}/${id}`)).status).toBe(404);
    expect(await listed()).toEqual([]);
  });

  test('of a host is listed for the services on it, until it is ended', async () => {
    const token = await kogut.token('write');
    const { id } = (await token.post(path, { ...body, scope: 'Host', name: 'box-1', reason: '' })).body;
    const covering = async (service) => (await token.get(`/api/v1/holds?service=${service}`)).body.holds;
    expect(await covering('api')).toMatchObject([{ id, createdBy: 'token "write"' }]);
    expect(await covering('web')).toEqual([]);
    expect((await token.post(`${path}/${id}/end`)).status).toBe(204);
    expect(await covering('api')).toEqual([]);
  });
});

const daily = { repeat: 'daily', timezone: 'UTC' };

test.each([
  [{ scope: 'check' }, 'scope'],
  [{ scope: 'all' }, 'name'],
  [{ name: null }, 'name'],
  [{ name: 'nothing' }, 'name'],
  [{ scope: 'host' }, 'name'],
  [{ ends: body.starts }, 'ends'],
  [{ ends: NOW - 1 }, 'ends'],
  [{ ends: body.starts + 90 * DAY + 1 }, 'ends'],
  [{ starts: Math.floor(NOW / 1000) }, 'starts'],
  [{ starts: undefined }, 'starts'],
  [{ reason: 'a\0b' }, 'reason'],
  [{ repeat: 'daily' }, 'timezone'],
  [{ ...daily, timezone: 'Mars/Olympus' }, 'timezone'],
  [{ ...daily, ends: NOW + DAY }, 'ends'],
  [{ ...daily, weekdays: ['mon'] }, 'weekdays'],
  [{ ...daily, ends: NOW - 1, until: NOW }, 'until'],
  [{ until: NOW + DAY }, 'until'],
])('%j is refused', async (change, field) => {
  const answer = await kogut.admin.post('/api/v1/maintenance', { ...body, ...change });
  expect([answer.status, answer.body.errors?.[0].field]).toEqual([422, field]);
});

test('a recurring window may have begun long ago', async () => {
  await kogut.admin.post('/api/v1/maintenance', {
    ...body,
    ...daily,
    starts: body.starts - 500 * DAY,
    ends: body.ends - 500 * DAY,
  });
  expect(await listed()).toMatchObject([{ active: true, window: { starts: body.starts, ends: body.ends } }]);
});
