import { startServer } from '../support/servers';
import { expect, expectAccessible, test, usePanel } from './support';

const panel = usePanel();

test('a metrics source is added, tested, edited without losing its token, and removed', async ({ page }) => {
  const source = await startServer(({ headers }, response) => {
    response.statusCode = headers.authorization === 'Bearer hush' ? 200 : 401;
    response.end(JSON.stringify({ status: 'success', data: ['far_away', 'up'] }));
  });
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  try {
    await panel.open(page, '/settings/metrics');
    await press('Add a source');
    await page.getByLabel('URL').fill(source.url);
    await page.getByLabel('Bearer token').fill('hush');
    await press('Save');
    await press('Test');
    await expect(page.getByText('To send to a private address')).toBeVisible();

    await press('Edit');
    await page.getByLabel('Allow a private address').check();
    await press('Save');
    await expect(page.getByRole('dialog')).toBeHidden();
    await press('Test');
    await expect(page.getByText('It answered, with 2 metrics.')).toBeVisible();
    await expectAccessible(page);

    await press('Remove');
    await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
    await expect(page.getByRole('heading', { name: 'All metrics are kept in kogut' })).toBeVisible();
  } finally {
    await source.stop();
  }
});
