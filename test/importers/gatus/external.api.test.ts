import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readGatus } from '@/lib/importers/gatus/read';
import { planImport } from '@/lib/importers/plan';
import { useKogut } from '../../support/kogut';

const kogut = useKogut();

async function push(key, query, token = 'potato', method = 'POST') {
  const url = `${kogut.web.nextUrl()}/api/v1/endpoints/${key}/external?${query}`;
  return (await fetch(url, { method, headers: { authorization: `Bearer ${token}` } })).status;
}

test('jobs that called Gatus reach their own heartbeats unedited, even with a shared token', async () => {
  const { services, checks } = planImport(await readGatus(join(import.meta.dirname, 'external.yaml')));
  const { body } = await kogut.admin.post('/api/v1/import', { services, checks });
  expect(body).toMatchObject({ added: { checks: 3 } });

  expect(await push('jobs_sync', 'success=true', 'tomato')).toBe(401);
  expect(await push('jobs_other', 'success=true')).toBe(401);
  expect(await push('jobs_sync', 'success=1')).toBe(400);
  expect(await push('jobs_sync', 'success=true&duration=10')).toBe(400);
  expect(await push('jobs_sync', 'success=true', 'potato', 'GET')).toBe(405);

  expect(await push('jobs_nightly-backup', 'success=true&error=&duration=1m3.5s')).toBe(200);
  expect(await push('jobs_sync', 'success=false&error=disk+full&duration=250µs')).toBe(200);
  expect(await push('_zażółć', 'success=true', 'a+b/c=')).toBe(200);
  const statuses = async () => {
    const { body } = await kogut.admin.get('/api/v1/services');
    return Object.fromEntries(body.services.map(({ name, status }) => [name, status]));
  };
  await expect
    .poll(statuses, { timeout: 20_000 })
    .toEqual({ 'Nightly backup': 'up', sync: 'down', zażółć: 'up' });
});
