import { startServer } from '../support/servers';
import { expect, expectAccessible, test, usePanel } from './support';

const config = `[[service]]
name = "site"
public = true
public_name = "Website"
group = "Shop"
`;
const panel = usePanel({ config });
const LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="4"/></svg>';

let broken;
test.beforeAll(async () => (broken = await startServer((_, response) => response.writeHead(503).end())));
test.afterAll(() => broken.stop());

const button = (within, name) => within.getByRole('button', { name, exact: true });

async function submit(page, name) {
  await button(page.getByRole('dialog'), name).click();
  await expect(page.getByRole('dialog')).toBeHidden();
}

test('a service is published, and its outage gets an update from the incident page', async ({ page }) => {
  await panel.api('PUT', '/services/pay', {});
  await panel.open(page, '/status-page');
  await expect(page.getByRole('region', { name: 'Public services' })).toContainText('WebsiteIn Shop');
  await button(page, 'Publish a service').click();
  await page.getByLabel('Service', { exact: true }).selectOption('pay');
  await page.getByLabel('Public name').fill('Payments');
  await submit(page, 'Publish');

  await panel.api('POST', '/checks', {
    kind: 'http',
    name: 'pay',
    service: 'pay',
    target: broken.url,
    retries: 0,
  });
  await expect(page.getByRole('heading', { name: 'The status page shows an outage' })).toBeVisible();
  await expect(page.getByText('Outage affecting Payments')).toBeVisible();
  await expectAccessible(page);

  const incidents = async () => (await panel.api('GET', '/incidents')).incidents;
  await expect.poll(incidents).toHaveLength(1);
  await panel.open(page, `/incidents/${(await incidents())[0].id}`);
  await button(page, 'Post an update').click();
  await expect(page.getByRole('dialog')).toContainText('This is public.');
  await page.getByLabel('Status', { exact: true }).selectOption('Identified');
  await page.getByLabel('Public message').fill('We are rolling back.');
  await submit(page, 'Publish');
  await expect(page.getByText('Public update posted')).toBeVisible();
});

test('an incident is declared and renamed, and the page gets a title and a logo', async ({ page }) => {
  await panel.open(page, '/status-page');
  await button(page, 'Declare an incident').click();
  await page.getByLabel('Public title').fill('Pictures are missing');
  await page.getByLabel('Public message').fill('We are looking into it.');
  await page.getByRole('checkbox', { name: 'Website' }).check();
  await expectAccessible(page);
  await submit(page, 'Publish');
  await button(page.getByRole('listitem').filter({ hasText: 'Pictures are missing' }), 'Edit').click();
  await page.getByLabel('Public title').fill('Some pictures are missing');
  await submit(page, 'Save');
  const { incidents } = await panel.api('GET', '/status-page/incidents');
  expect(incidents[0]).toMatchObject({ title: 'Some pictures are missing', services: [{ name: 'Website' }] });

  await button(page.getByRole('region', { name: 'Page settings' }), 'Edit').click();
  await page.getByLabel('Title', { exact: true }).fill('Acme');
  await page
    .getByLabel('Logo')
    .setInputFiles({ name: 'a.svg', mimeType: 'image/svg+xml', buffer: Buffer.from(LOGO) });
  await submit(page, 'Save');
  await expect(page.getByRole('img', { name: 'Your logo' })).toHaveJSProperty('complete', true);
  await expect(page.getByRole('region', { name: 'Page settings' })).toContainText('Acme');
});
