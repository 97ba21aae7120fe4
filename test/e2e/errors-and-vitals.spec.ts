import { expect, expectAccessible, test, usePanel } from './support';

const panel = usePanel();
const FIREFOX = 'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0';

test('empty tabs teach, and errors and vitals reach them as text', async ({ page, request }) => {
  async function report(fields) {
    const data = { site: 'acme.test', url: 'https://acme.test/cart', ...fields };
    await expect(await request.post(`${panel.url}/e`, { headers: { 'user-agent': FIREFOX }, data })).toBeOK();
  }
  await panel.api('POST', '/sites', { domain: 'acme.test', service: 'shop' });
  await panel.open(page, '/analytics/vitals');
  await expect(page.getByRole('group', { name: 'Snippet' })).toContainText('data-vitals');
  await report({ type: 'vitals', metrics: { LCP: 4200, CLS: 0 } });
  await page.reload();
  await expect(page.getByRole('heading', { name: 'LCP is poor on acme.test' })).toBeVisible();
  await expect(page.getByRole('row', { name: '/cart' })).toContainText('4.2 s');
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Errors' }).click();
  await expect(page.getByText('No browser reported an error')).toBeVisible();
  await report({
    type: 'error',
    message: 'Uncaught <b>no</b> cart',
    stack: 'at pay (https://acme.test/a.js?key=1:3:4)',
  });
  await page.reload();
  await page.getByRole('link', { name: '<b>no</b> cart' }).click();
  await expect(page.getByText('at pay (https://acme.test/a.js:3:4)')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Browsers' })).toContainText('Firefox');
  await expectAccessible(page);
});
