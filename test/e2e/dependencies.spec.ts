import { startServer } from '../support/servers';
import { expect, expectAccessible, test, usePanel } from './support';

const panel = usePanel();

test('an outage names the services behind it, and says when it is held', async ({ page }) => {
  const closed = await startServer();
  await closed.stop();
  for (const [service, dependsOn] of Object.entries({ db: [], api: ['db'], web: ['api'] })) {
    await panel.api('PUT', `/services/${service}`, { dependsOn });
    await panel.api('POST', '/checks', {
      service,
      name: service,
      kind: 'http',
      target: closed.url,
      retries: 0,
    });
  }
  await panel.open(page, '/incidents');
  await expect(page.getByRole('listitem').filter({ hasText: '2 services behind it' })).toBeVisible();
  await expect(page.getByRole('link', { name: 'api is down' })).toBeHidden();

  const starts = Date.now();
  await panel.api('POST', '/silences', {
    scope: 'all',
    starts,
    ends: starts + 3_600_000,
    reason: 'Failover',
  });
  await expect(page.getByRole('listitem').filter({ hasText: 'silenced until' })).toBeVisible();
  await page.getByRole('link', { name: 'db is down' }).click();
  await expect(page.getByText('web, which depends on db')).toBeVisible();
  await expect(page.getByText('Held by a silence')).toBeVisible();
  await expectAccessible(page);
});

test('the overview tells apart incidents whose checks share a name', async ({ page }) => {
  const target = await startServer();
  await target.stop();
  const check = {
    service: 'search',
    name: 'health',
    kind: 'http',
    target: target.url,
    everyMs: 1000,
    retries: 0,
  };
  await panel.api('POST', '/checks', check);
  await panel.open(page, '/');
  await expect(page.getByRole('link', { name: 'search: health is down' })).toBeVisible();
  await target.start();
  await expect(page.getByRole('link', { name: 'search: health was down' })).toBeVisible();
  await target.stop();
});
