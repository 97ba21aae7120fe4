import { compressSync } from 'snappy';
import { encodeWrite, WRITE_HEADERS } from '../support/remote-write';
import { expect, expectAccessible, test, usePanel } from './support';

const panel = usePanel({
  config: `[[service]]
name = "shop"
[[service.chart]]
title = "Clash"
query = 'heap_bytes + on () heap_bytes'`,
});

test('from no metrics to a pinned chart', async ({ page, request }) => {
  await panel.open(page, '/explore');
  await page.getByRole('button', { name: 'Make a token' }).click();
  const block = page.getByRole('group', { name: 'In prometheus.yml' }).locator('code');
  await expect(block).toContainText('kg_');
  const [, url, token] = /url: (\S+)[^]*credentials: (\S+)/.exec(await block.innerText());
  const series = ['a', 'b'].map((pod, index) => ({
    labels: { __name__: 'heap_bytes', pod },
    samples: [3, 2, 1].map((ago) => [Date.now() - ago * 60_000, 1024 * (index + 1)]),
  }));
  const headers = { ...WRITE_HEADERS, authorization: `Bearer ${token}` };
  await expect(await request.post(url, { headers, data: compressSync(encodeWrite(series)) })).toBeOK();

  await page.getByRole('link', { name: 'heap_bytes' }).click();
  await expect(page.getByRole('row', { name: 'pod=b' })).toContainText('2 KiB');
  await page.getByRole('button', { name: 'pod=a' }).click();
  await expect(page.getByRole('slider')).toHaveAttribute('aria-valuetext', /^[^,]*, pod=a 1 KiB$/);
  await expectAccessible(page);

  const editor = page.locator('.cm-content');
  await editor.fill('');
  await editor.pressSequentially('heap_bytes{po');
  await expect(page.getByRole('option', { name: 'pod' })).toBeVisible();
  await editor.fill('sum(heap_bytes');
  await editor.press('Enter');
  await expect(page.getByRole('main').getByRole('alert')).toBeVisible();
  await expect(editor).toHaveText('sum(heap_bytes');
  await editor.press('Tab');
  await expect(page.getByRole('button', { name: 'Run' })).toBeFocused();
  await page.goBack();
  await expect(editor).toHaveText('heap_bytes');

  await page.getByRole('button', { name: 'Table' }).click();
  await page.getByRole('button', { name: 'Value' }).click();
  await expect(page.getByRole('row')).toContainText(['Value', '2048', '1024']);

  await page.getByRole('button', { name: 'Pin to a service' }).click();
  await page.getByLabel('Title').fill('Heap');
  await page.getByRole('button', { name: 'Pin it' }).click();
  await expect(page.getByRole('group', { name: 'Heap' })).toContainText('2 series');
  await expect(page.getByRole('group', { name: 'Clash' })).toContainText('duplicate');
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Choose dates' }).click();
  await page.getByLabel('To', { exact: true }).fill('2020-01-01T00:00');
  await page.getByRole('button', { name: 'Show', exact: true }).click();
  await expect(page.getByText('must be after the start')).toBeVisible();
  await page.getByRole('button', { name: 'Yesterday' }).click();
  await expect(page.getByRole('group', { name: 'Heap' })).toContainText('No series in this time');
  await page.getByRole('group', { name: 'Heap' }).getByRole('link').click();
  await expect(page).toHaveURL(/explore\/metrics\?query=heap_bytes&from=\d+&to=\d+/);
});
