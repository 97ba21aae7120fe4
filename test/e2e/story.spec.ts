import { startKogut } from '../support/process';
import { startReceiver, startServer } from '../support/servers';
import { ADMIN, expect, expectAccessible, PASSWORD, test } from './support';

let kogut, service, receiver;
test.beforeAll(async () => {
  [kogut, service, receiver] = await Promise.all([startKogut(), startServer(), startReceiver()]);
});
test.afterAll(() => Promise.all([kogut?.stop(), service?.stop(), receiver?.stop()]));

test('a new user watches a service, and hears of its outage and its return', async ({ page }) => {
  const verdict = page.getByRole('heading', { level: 1 });
  const openIncidents = page.getByRole('region', { name: 'Open incidents' });
  const name = `127.0.0.1:${service.port}`;

  await test.step('follow the printed link and make the account', async () => {
    await page.goto(kogut.url);
    await expect(verdict).toHaveText('Open the setup link');
    await expectAccessible(page);
    await page.goto(await kogut.setupLink());
    await expectAccessible(page);
    await page.getByLabel('Email').fill(ADMIN);
    await page.getByLabel('Password').fill(PASSWORD);
    await page.getByRole('button', { name: 'Create account' }).click();
    await expect(verdict).toHaveText('Nothing is watched yet');
  });

  let loads = 0;
  page.on('request', (request) => request.isNavigationRequest() && loads++);

  await test.step('type a URL', async () => {
    await page.getByLabel('URL or host', { exact: true }).fill(service.url);
    await page.getByText('Options', { exact: true }).click();
    await page.getByLabel('Check every').fill('2s');
    await page.getByRole('button', { name: 'Add check' }).click();
    await expect(verdict).toHaveText(`${name} is up`);
  });

  await test.step('add a webhook', async () => {
    await page.getByRole('button', { name: 'Add channel' }).click();
    const dialog = page.getByRole('dialog');
    await dialog.getByRole('radio', { name: 'Webhook' }).check();
    await dialog.getByLabel('Name').fill('ops');
    await dialog.getByLabel('URL').fill(receiver.url);
    await dialog.getByLabel('Allow a private address').check();
    await dialog.getByRole('button', { name: 'Add channel' }).click();
    await expect(dialog).toBeHidden();
  });

  await test.step('stop the service', async () => {
    await service.stop();
    await expect(openIncidents).toContainText(`${name} is down`);
    await expect(verdict).toHaveText(`${name} is down`);
    await expect.poll(receiver.events).toEqual(['incident.opened']);
  });

  await test.step('start it again', async () => {
    await service.start();
    await expect(openIncidents).toBeHidden();
    await expect(verdict).toHaveText(`${name} is up`);
    await expect.poll(receiver.events).toEqual(['incident.opened', 'incident.resolved']);
    expect(loads).toBe(0);
  });

  await test.step("follow the message's link", async () => {
    await page.goto(receiver.requests[1].json.url);
    await expect(page.getByRole('main')).toContainText('Resolved');
    await expect(verdict).toHaveText(`${name} was down`);
    await expect(page.getByRole('img', { name: 'Recovered' })).toHaveCount(2);
  });
});
