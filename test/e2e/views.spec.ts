import { expect, expectAccessible, test, usePanel } from './support';

const panel = usePanel();

test('a view keeps the services of its members apart, and cannot be written to', async ({ page }) => {
  const { id: eu } = await panel.api('POST', '/projects', { name: 'eu' });
  const { id: view } = await panel.api('POST', '/projects', { name: 'all', members: ['default', 'eu'] });
  const check = { kind: 'heartbeat', service: 'api', everyMs: 3_600_000 };
  await panel.api('POST', '/checks', { ...check, name: 'Backup' });

  await panel.open(page, `/services?project=${view}`);
  await expect(page.getByRole('note')).toContainText('This is a view over default and eu.');
  await expect(page.getByRole('button', { name: /^Add / })).toHaveCount(0);
  const { id } = await panel.api('POST', `/checks?project=${eu}`, { ...check, name: 'Invoices' });
  const rows = page.getByRole('row').filter({ has: page.getByRole('link', { name: 'api' }) });
  await expect(rows).toHaveCount(2);
  await expectAccessible(page);

  await rows
    .filter({ has: page.getByTitle('eu', { exact: true }) })
    .getByRole('link')
    .click();
  await expect(page.getByRole('note')).toContainText('This page shows only eu.');
  await expect(page.getByRole('link', { name: 'Invoices' })).toBeVisible();
  await expect(page.getByRole('button', { name: 'Project: all' })).toBeVisible();

  await panel.open(page, `/services/api?project=${view}`);
  await page.getByRole('list', { name: 'Members' }).getByRole('link', { name: 'default' }).click();
  await expect(page.getByRole('link', { name: 'Backup' })).toBeVisible();

  await panel.open(page, `/checks/${id}?project=${view}`);
  await expect(page).toHaveURL(`${panel.url}/checks/${id}?project=${view}&member=${eu}`);
});
