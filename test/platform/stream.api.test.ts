import { afterEach, expect, test } from 'vitest';
import { db, transaction } from '@/lib/platform/database/client';
import { invalidate } from '@/lib/platform/live/invalidate';
import { ADMIN, useKogut } from '../support/kogut';
import { readStream } from './stream-reader';

const kogut = useKogut({ worker: false });
const opened = [];
afterEach(() => Promise.all(opened.splice(0).map((stream) => stream.close())));

async function open(client, init = {}) {
  const response = await fetch(`${kogut.web.urls[0]}/api/v1/stream`, {
    headers: client.credentials,
    ...init,
  });
  opened.push(readStream(response));
  return opened.at(-1);
}

test("a stream carries its own project's keys, sorted and uncompressed", async () => {
  const other = (await kogut.admin.post('/api/v1/projects', { name: 'other' })).body;
  const stream = await open(await kogut.token('read'));
  expect(stream.response.headers.get('content-type')).toBe('text/event-stream');
  expect(stream.response.headers.get('content-encoding')).toBeNull();

  await transaction(async (tx) => {
    await invalidate(tx, other.id, ['service:hidden']);
    await invalidate(tx, 'default', ['service:api', 'incidents']);
    await invalidate(tx, null, ['config', 'incidents']);
  });
  await expect.poll(stream.batches).toEqual([['config', 'incidents', 'service:api']]);
});

test('revoking a token or signing out ends its streams and no others', async () => {
  const { id, token } = (await kogut.admin.post('/api/v1/tokens', { scope: 'read', label: 'wall' })).body;
  const session = await kogut.signIn(ADMIN);
  const ofToken = await open(kogut.client({ authorization: `Bearer ${token}` }));
  const ofSession = await open(session);
  const kept = await open(kogut.admin);

  await kogut.admin.delete(`/api/v1/tokens/${id}`);
  await session.post('/api/v1/auth/logout');
  await expect.poll(() => [ofToken.ended, ofSession.ended]).toEqual([true, true]);
  await invalidate(db(), 'default', ['overview']);
  await expect.poll(() => kept.batches().flat()).toContain('overview');
});

test('a process holds 64 streams, and one that leaves makes room', async () => {
  const statusOfNext = async () => (await open(kogut.admin)).response.status;
  await fetch(`${kogut.web.urls[0]}/api/v1/stream`, { method: 'HEAD', headers: kogut.admin.credentials });
  for (let count = 0; count < 64; count++) await expect.poll(statusOfNext).toBe(200);

  const { response } = await open(kogut.admin);
  expect([response.status, response.headers.get('retry-after')]).toEqual([503, '5']);
  await opened.find((stream) => stream.response.ok).close();
  await expect.poll(statusOfNext).toBe(200);
});
