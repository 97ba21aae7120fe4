import { ADMIN, expect, expectAccessible, PASSWORD, test, usePanel } from './support';

const panel = usePanel();

test('an admin gives a service account a key, then changes their own password', async ({ page }) => {
  await panel.api('POST', '/projects', { name: 'shop' });
  const dialog = page.getByRole('dialog');
  const press = (name, within = page) => within.getByRole('button', { name, exact: true }).click();

  await panel.open(page, '/settings/people');
  await press('Add user');
  await dialog.getByLabel('Service account').check();
  await dialog.getByLabel('Name').fill('agent');
  await dialog.getByLabel('Limit to some projects').check();
  await dialog.getByLabel('shop').check();
  await expectAccessible(page);
  await press('Add user', dialog);
  await expect(page.getByRole('list', { name: 'Service accounts' })).toContainText('Only shop');

  await press('Create a key for agent');
  await press('Create key', dialog);
  const [key] = /kg_[\w-]+/.exec(await dialog.getByText(/^kg_/).innerText());
  await press('Done', dialog);
  const answer = await fetch(`${panel.url}/api/v1/projects`, { headers: { authorization: `Bearer ${key}` } });
  expect((await answer.json()).projects).toMatchObject([{ name: 'shop' }]);

  await press(`Remove ${ADMIN}`);
  await press('Remove', dialog);
  await expect(dialog).toContainText('last admin');
  await press('Cancel', dialog);

  await page.getByRole('link', { name: ADMIN }).click();
  await expect(page.getByRole('list', { name: 'Sign-ins' })).toContainText('127.0.0.1');
  await press('Change password');
  await dialog.getByLabel('Current password').fill(PASSWORD);
  await dialog.getByLabel('New password').fill('another long one');
  await press('Change password', dialog);
  await expect(dialog).toBeHidden();

  const nobody = { email: 'nobody@acme.test', password: PASSWORD };
  await panel.api('POST', '/users', { ...nobody, role: 'viewer', projects: [] });
  await page.request.post(`${panel.url}/api/v1/auth/login`, { data: nobody });
  await panel.open(page, '/');
  await expect(page.getByRole('heading', { name: 'You have no project' })).toBeVisible();
  await press('Sign out');
  await expect(page).toHaveURL(/sign-in/);
});
