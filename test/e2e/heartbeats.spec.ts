import { expect, expectAccessible, test, usePanel } from './support';

const panel = usePanel();

test.use({ timezoneId: 'Europe/Warsaw' });

test('the first thing that is watched can be a heartbeat', async ({ page }) => {
  await panel.open(page, '/');
  await page.getByRole('button', { name: 'Add heartbeat' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Name').fill('mailer');
  await dialog.getByLabel('Expect a ping every').fill('5m');
  await dialog.getByRole('button', { name: 'Add heartbeat' }).click();
  await page.getByRole('button', { name: 'Make ping URL' }).click();
  await dialog.getByRole('button', { name: 'Make URL' }).click();
  await expect(dialog).toContainText('*/5 * * * * /path/to/job && curl');
});

test('a cron job is added, pinged, read and given a new URL', async ({ page, request }) => {
  await panel.api('POST', '/checks', { kind: 'heartbeat', name: 'other', service: 'other', everyMs: 60_000 });
  await panel.open(page, '/services');
  await page.getByRole('button', { name: 'Add check' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('button', { name: 'Heartbeat from a job' }).click();
  await dialog.getByLabel('Name').fill('backup');
  await dialog.getByRole('combobox', { name: 'Schedule' }).selectOption({ label: 'A cron expression' });
  await dialog.getByRole('textbox', { name: 'Cron expression' }).fill('0 3 * * *');
  const words = dialog.getByRole('group', { name: 'Schedule in words' });
  await expect(words).toContainText('At 03:00, every day');
  await expect(words).toContainText('Europe/Warsaw');
  await expect(words.getByRole('listitem')).toHaveText([/03:00/, /03:00/, /03:00/]);
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Add heartbeat' }).click();

  const shownUrl = dialog.getByRole('group', { name: 'Ping URL' }).locator('code');
  const url = await shownUrl.innerText();
  await expect(dialog).toContainText(`kogut run ${url} --`);
  await dialog.getByRole('button', { name: 'Done' }).click();
  await expect(page.getByText('Waiting for the first ping')).toBeVisible();

  await request.get(`${url}/start`);
  await request.post(`${url}/2`, { data: 'dumping\nno space left' });
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('backup is down');
  await page
    .getByRole('region', { name: 'Runs' })
    .getByText(/Failed in/)
    .click();
  await expect(page.locator('pre')).toContainText('no space left');
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Replace ping URL' }).click();
  await dialog.getByRole('button', { name: 'Replace' }).click();
  await expect(shownUrl).toBeVisible();
  expect((await request.get(url)).status()).toBe(404);

  await panel.open(page, '/services/backup');
  await expect(page.getByRole('table')).toContainText(/next in \d/);
});

test('a run without a duration is not called failed', async ({ page }) => {
  const job = { service: 'untimed', name: 'sweep', kind: 'heartbeat', everyMs: 3_600_000 };
  const { id } = await panel.api('POST', '/checks', job);
  await panel.api('POST', `/checks/${id}/ping`, {});
  await panel.open(page, '/services/untimed');
  await expect(page.getByText('No run was timed')).toBeVisible();
});
