import { expect, expectAccessible, test, usePanel } from './support';

const panel = usePanel();

test('a route is found, read field by field and linked to', async ({ page }) => {
  await panel.open(page, '/settings/tokens');
  await page.getByRole('link', { name: 'API reference' }).last().click();
  await expect(page.getByRole('button', { name: 'POST /v1/traces' })).toBeVisible();
  await page.getByLabel('Search the routes').fill('post createcheck');
  await expect(page.getByRole('button', { name: 'POST /v1/traces' })).toBeHidden();

  await page.getByRole('link', { name: 'Link to POST /api/v1/checks', exact: true }).click();
  await expect(page.getByRole('group', { name: 'Example' })).toContainText(
    `curl -X POST '${panel.url}/api/v1/checks' -H "Authorization: Bearer $KOGUT_TOKEN"`,
  );
  await expect(page.getByRole('group', { name: 'Example' })).toContainText('"target":"http');
  await page.getByRole('button', { name: 'dns', exact: true }).click();
  await page.getByRole('button', { name: 'expect', exact: true }).click();
  await expect(page.getByRole('list', { name: 'Fields of expect' })).toContainText(
    'Until the answer arrives',
  );
  await expectAccessible(page);

  await page.reload();
  await expect(page.getByText("Needs an admin's or an editor's session")).toBeInViewport();
});
