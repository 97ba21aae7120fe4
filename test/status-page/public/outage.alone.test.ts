import { afterAll, beforeAll, expect, test } from 'vitest';
import { closeDatabase, db, transaction } from '@/lib/platform/database/client';
import { MINUTE } from '@/lib/platform/duration';
import { savePageSettings } from '@/lib/status-page/settings/save';
import { handleApi } from '@/lib/root/api';
import { stopClockAt } from '../../support/clock';
import { useDatabase } from '../../support/database';
import { startRelay } from '../../watchdog/relay';

useDatabase();
let relay;

async function ask(path, host = 'status.acme.test') {
  const response = await handleApi(new Request(`http://${host}${path}`, { headers: { host } }));
  return { status: response.status, text: await response.text() };
}
const textOf = (path) => async () => (await ask(path)).text.replace(/^.*<main>/, '');

beforeAll(async () => {
  await transaction((tx) => savePageSettings(tx, { title: 'Acme', domain: 'status.acme.test' }, null));
  await db().$client`insert into workers (id, metrics, seen_at) values ('w', '[]', now() + interval '1 h')`;
  relay = await startRelay(process.env.DATABASE_URL);
  await closeDatabase();
  process.env.DATABASE_URL = relay.url;
});
afterAll(() => relay.stop());

test('a process that never reached the database answers 503, whatever the host may be', async () => {
  relay.set('refusing');
  expect(await ask('/status')).toMatchObject({
    status: 503,
    text: expect.stringContaining('cannot be shown'),
  });
  expect((await ask('/api/v1/openapi.json')).status).toBe(503);
});

test.each(['refusing', 'hanging'])(
  'while the database is %s, the last snapshot is served with its age',
  async (mode) => {
    const clock = stopClockAt('2027-03-10T15:00Z');
    relay.set('open');
    await expect.poll(textOf('/')).toMatch(/^ ?<section.*No services are listed.*15:00 UTC/);

    relay.set(mode);
    await expect.poll(textOf('/')).toContain('less than a minute ago');
    clock.advance(7 * MINUTE);
    expect(await textOf('/')()).toMatch(/cannot be refreshed.*7 min ago, on 10 Mar 2027, 15:00 UTC/);
    expect(await ask('/metrics')).toMatchObject({
      status: 200,
      text: expect.stringContaining('status is unknown'),
    });
    expect(JSON.parse((await ask('/status/status.json')).text)).toMatchObject({
      stale: true,
      state: 'unknown',
    });
  },
);
