import { expect, expectAccessible, test, usePanel } from './support';

const panel = usePanel();

test('a chat channel is chosen, routed and edited without its URL coming back', async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await panel.open(page, '/settings');
  await page.getByRole('button', { name: 'Add channel' }).click();
  const dialog = page.getByRole('dialog');
  const button = (name) => dialog.getByRole('button', { name, exact: true });
  const url = dialog.getByLabel('Webhook URL');

  await dialog.getByRole('radio', { name: 'Discord' }).check();
  await url.fill('http://127.0.0.1:9/meant-for-discord');
  await dialog.getByRole('radio', { name: 'Slack' }).check();
  await expect(dialog).toContainText('Incoming Webhooks');
  await button('Add channel').click();
  await expect(url).toHaveAccessibleDescription(/required/);

  await url.fill('http://127.0.0.1:9/hidden-key');
  await dialog.getByText('Options', { exact: true }).click();
  await dialog.getByLabel('Only these services').fill('api, shop');
  await dialog.getByLabel('Lowest severity').selectOption('critical');
  await expectAccessible(page);
  await button('Add channel').click();

  await page.getByRole('button', { name: 'Edit ops-slack' }).click();
  await expect(url).toHaveText('Kept as it is');
  await expect(button('Remove')).toBeHidden();
  await dialog.getByText('Options', { exact: true }).click();
  await dialog.getByLabel('Escalate after').fill('10m');
  await button('Save').click();
  await expect(page.getByRole('main')).toContainText(
    'Critical incidents of api, shop, if unacknowledged after 10 min',
  );
  await panel.open(page, '/settings');
  expect(await page.content()).not.toContain('hidden-key');

  await page.getByRole('button', { name: 'Add channel' }).click();
  await dialog.getByRole('radio', { name: 'Slack' }).check();
  await expect(dialog.getByLabel('Name')).toHaveValue('ops-slack-2');
});
