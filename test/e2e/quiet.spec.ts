import { startServer } from '../support/servers';
import { expect, expectAccessible, test, usePanel } from './support';

const config = `[[maintenance]]
scope = "all"
starts = "2090-01-31 02:00"
duration = "1h"
timezone = "Europe/Copenhagen"
repeat = "monthly"
reason = "Patch night"
`;
const panel = usePanel({ config });
test.use({ timezoneId: 'America/New_York' });

let broken;
test.beforeAll(async () => (broken = await startServer((_, response) => response.writeHead(503).end())));
test.afterAll(() => broken.stop());

const button = (within, name) => within.getByRole('button', { name, exact: true });
const field = (within, name) => within.getByLabel(name, { exact: true });
const addCheck = (service) =>
  panel.api('POST', '/checks', { kind: 'http', name: service, service, target: broken.url, retries: 0 });

test('two clicks silence an incident, and one ends that', async ({ page }) => {
  await addCheck('api');
  const incidents = async () => (await panel.api('GET', '/incidents')).incidents;
  await expect.poll(incidents).toHaveLength(1);
  await panel.open(page, `/incidents/${(await incidents())[0].id}`);
  await button(page, 'Silence').click();
  await button(page, '2 hours').click();
  await expect(page.getByText('api is silenced until')).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expectAccessible(page);

  await panel.open(page, '/services/api');
  await page.getByRole('button', { name: 'End now' }).click();
  await expect(page.getByText('api is silenced until')).toBeHidden();
});

test('recurring maintenance is read back, added, edited and deleted', async ({ page }) => {
  await panel.api('PUT', '/services/db', {});
  await panel.open(page, '/settings/quiet');
  const items = page.getByRole('list', { name: 'Recurring' }).getByRole('listitem');
  await expect(items).toContainText([
    /Day 31 of every month.*02:00 in Europe\/Copenhagen.*30 Jan 2090 20:00/,
  ]);
  await expect(items.getByRole('button')).toHaveCount(0);

  await button(page, 'Add').click();
  const dialog = page.getByRole('dialog');
  await field(dialog, 'Kind').selectOption('Maintenance');
  await field(dialog, 'Service').fill('bd');
  await field(dialog, 'When').selectOption('At a set time');
  await field(dialog, 'From').fill('2080-01-06T23:00');
  await field(dialog, 'To').fill('2080-01-07T01:00');
  await dialog.getByText('Repeat and time zone').click();
  await field(dialog, 'Repeat').selectOption('Weekly');
  await field(dialog, 'On').fill('Saturday, sun');
  await expect(dialog.getByRole('listitem')).toContainText([
    '6 Jan 2080 23:00',
    '7 Jan 2080 23:00',
    '13 Jan 2080',
  ]);
  await button(dialog, 'Add maintenance window').click();
  await expect(field(dialog, 'Service')).toHaveAccessibleDescription(/not the name of a service/);
  await field(dialog, 'Service').fill('db');
  await expectAccessible(page);
  await button(dialog, 'Add maintenance window').click();
  await expect(items.first()).toContainText('Every Saturday and Sunday, from 23:00');

  await button(page, 'Edit the maintenance window of db').click();
  await field(dialog, 'Reason').fill('Vacuum');
  await button(dialog, 'Save').click();
  await expect(items.first()).toContainText(/Vacuum.*Every Saturday and Sunday, from 23:00/);
  await panel.open(page, '/');
  await expect(page.getByRole('link', { name: 'Maintenance of db · Vacuum' })).toBeVisible();

  await panel.open(page, '/settings/quiet');
  await expectAccessible(page);
  await button(page, 'Delete the maintenance window of db').click();
  await button(dialog, 'Delete').click();
  await expect(items).toHaveCount(1);
});

test("a check's page explains the runs of maintenance", async ({ page }) => {
  await panel.api('PUT', '/services/shop', {});
  const times = { starts: Date.now(), ends: Date.now() + 3_600_000 };
  await panel.api('POST', '/maintenance', { scope: 'service', name: 'shop', ...times, reason: 'New disks' });
  const { id } = await addCheck('shop');
  await panel.open(page, `/checks/${id}`);
  await expect(page.getByText('shop is in maintenance until')).toBeVisible();
  await expect(page.getByText('Failed run, during maintenance')).toBeVisible();
  await expect(page.getByText('Stripes are maintenance')).toBeVisible();
});
