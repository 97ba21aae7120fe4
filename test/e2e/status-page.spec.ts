import { expect, expectAccessible, test, usePanel } from './support';

const service = (name, group) =>
  `[[service]]\nname = "${name.toLowerCase()}"\npublic = true\npublic_name = "${name}"\ngroup = "${group}"\n`;
const panel = usePanel({
  config: `[status_page]\ntitle = "Acme"\n${service('Checkout', 'Shop')}${service('API', 'Developers')}`,
});

test('the public reads an incident, in both themes and on a phone', async ({ page }) => {
  await panel.api('POST', '/status-page/incidents', {
    title: 'Some payments fail',
    impact: 'outage',
    services: ['checkout'],
    text: 'We are undoing a recent change.',
  });
  await page.context().clearCookies();
  await expect(async () => {
    await page.goto(`${panel.url}/status`);
    await expect(page.getByRole('heading', { name: 'Checkout is having problems' })).toBeVisible({
      timeout: 500,
    });
  }).toPass();
  await expectAccessible(page);

  const today = page
    .getByRole('img', { name: /^1 day with problems/ })
    .locator('i')
    .last();
  await today.hover();
  expect(await today.evaluate((bar) => getComputedStyle(bar, ':after').content)).toMatch(
    /\d{4}.*an incident/,
  );

  await page.setViewportSize({ width: 375, height: 700 });
  await page.emulateMedia({ colorScheme: 'dark' });
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Past incidents' }).click();
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Some payments fail' }).click();
  await expect(page.getByText('We are undoing a recent change.')).toBeVisible();
  await expectAccessible(page);

  for (const path of ['feed.atom', 'badge.svg', 'services/checkout/uptime.svg']) {
    const text = await (await page.request.get(`${panel.url}/status/${path}`)).text();
    const parse = (xml) =>
      new DOMParser().parseFromString(xml, 'application/xml').querySelector('parsererror');
    await page.goto('about:blank');
    expect(await page.evaluate(parse, text)).toBeNull();
  }
});
