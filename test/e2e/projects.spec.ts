import { expect, expectAccessible, test, usePanel } from './support';

const panel = usePanel();

test('a project is made, put in a view, renamed and deleted, and the audit log says so', async ({ page }) => {
  const dialog = page.getByRole('dialog');
  const press = (name, within = page) => within.getByRole('button', { name, exact: true }).click();
  await panel.open(page, '/settings/projects');
  await press('Create project');
  await dialog.getByLabel('Name').fill('eu');
  await press('Create project', dialog);

  await press('Create view');
  await dialog.getByLabel('Name').fill('all');
  for (const member of ['default', 'eu']) await dialog.getByRole('checkbox', { name: member }).check();
  await expectAccessible(page);
  await press('Create view', dialog);

  await press('Rename eu');
  await dialog.getByLabel('Name').fill('europe');
  await press('Save', dialog);
  await expect(page.getByText('Shows default, europe')).toBeVisible();

  const address = await page.getByRole('link', { name: 'Open europe' }).getAttribute('href');
  await panel.open(page, `/settings/projects${address.slice(1)}`);
  await press('Delete europe');
  await expect(dialog.getByRole('button', { name: 'Delete for good' })).toBeDisabled();
  await dialog.getByLabel('Type europe to confirm').fill('europe');
  await press('Delete for good', dialog);
  await page.waitForURL(`${panel.url}/`);
  await expect(page.getByRole('button', { name: 'Project: default' })).toBeVisible();

  await panel.open(page, '/settings/audit');
  await page.getByLabel('Search people and changes').fill('deleted');
  await expect(page.getByRole('list', { name: 'Audit log' }).getByRole('listitem')).toHaveText([
    /admin@acme.test deleted the project "europe".*from 127.0.0.1/,
  ]);
  await expectAccessible(page);
});
