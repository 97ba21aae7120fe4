import { expect, expectAccessible, test, usePanel } from './support';

const panel = usePanel({
  config: '[[rule]]\nname = "disk is filling"\npromql = "disk_used_ratio > 0.9"\nfor = "5m"',
});

test('a rule is previewed, added, followed from its incident, and paused', async ({ page }) => {
  await panel.open(page, `/explore/rules/new?query=${encodeURIComponent('vector(1204) > 1000')}`);
  await expect(page.getByRole('heading', { name: 'It would have fired once' })).toBeVisible();
  await page.getByLabel('Name', { exact: true }).fill('queue is backing up');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Add rule' }).click();

  await expect(page.getByRole('table', { name: 'Series in breach' })).toContainText('1,204');
  await page.getByRole('region', { name: 'Latest alerts' }).getByRole('link').click();
  await page.getByRole('link', { name: 'Open rule' }).click();
  await page.getByRole('button', { name: 'Pause' }).click();
  await expect(page.getByText('the rule was paused')).toBeVisible();
  await expectAccessible(page);

  await panel.open(page, '/explore/rules');
  await page.getByRole('link', { name: 'disk is filling' }).click();
  await expect(page.getByText('This rule is defined in')).toBeVisible();
  await expect(page.getByRole('link', { name: 'Edit' })).toBeHidden();
});
