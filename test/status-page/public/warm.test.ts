import { expect, onTestFinished, test } from 'vitest';
import { handleApi } from '@/lib/root/api';
import { closeDatabase, transaction } from '@/lib/platform/database/client';
import { startKeepingPageWarm } from '@/lib/status-page/serve/warm';
import { savePageSettings } from '@/lib/status-page/settings/save';
import { useDatabase } from '../../support/database';
import { startRelay } from '../../watchdog/relay';

useDatabase();

test('the first visitor gets the page though the database left before they came', async () => {
  const host = 'status.acme.test';
  await transaction((tx) => savePageSettings(tx, { title: 'Acme', domain: host }, null));
  const relay = await startRelay(process.env.DATABASE_URL);
  onTestFinished(() => relay.stop());
  await closeDatabase();
  process.env.DATABASE_URL = relay.url;

  await startKeepingPageWarm().stop();
  relay.set('refusing');

  const response = await handleApi(new Request(`http://${host}/`, { headers: { host } }));
  expect(response.status).toBe(200);
  expect(await response.text()).toContain('<title>Acme status</title>');
});
