import { expect, expectAccessible, test, usePanel } from './support';

const FIREFOX = 'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0';
const CONFIG = '[server]\ntrusted_proxies = ["127.0.0.1"]\n';
const LONG_PATH = `/${'long'.repeat(60)}`;

const panel = usePanel({ config: CONFIG });

test.use({ timezoneId: 'Asia/Tehran' });

async function send(request, { site = 'acme.test', path = '/', from = '8.8.8.8', ...event }) {
  const response = await request.post(`${panel.url}/e`, {
    headers: { 'user-agent': FIREFOX, 'x-forwarded-for': from },
    data: { type: 'pageview', site, url: `https://${site}${path}`, ...event },
  });
  expect(response.status()).toBe(202);
}

test('one field adds a site with its service and check, and the first view shows by itself', async ({
  page,
  request,
}) => {
  const { host } = new URL(panel.url);
  const settings = page.getByRole('button', { name: 'Site settings' });
  async function addSite(typed) {
    await page.getByLabel('Domain').fill(typed);
    await page.getByRole('button', { name: 'Add site' }).click();
    await expect(
      page.getByRole('heading', { name: 'Waiting for the first view of 127.0.0.1' }),
    ).toBeVisible();
  }

  await panel.open(page, '/analytics');
  await addSite(` ${panel.url}/healthz `);
  expect((await panel.api('GET', '/sites')).sites).toMatchObject([
    { service: host, timezone: 'Asia/Tehran' },
  ]);
  const snippet = page.getByRole('group', { name: 'Snippet' });
  await expect(snippet).toContainText('data-site="127.0.0.1"></script>');
  await page.getByLabel('Also measure web vitals').check();
  await expect(snippet).toContainText('data-site="127.0.0.1" data-vitals></script>');
  await send(request, { site: '127.0.0.1' });
  await expect(page.getByRole('heading', { name: '1 visitor on 127.0.0.1' })).toBeVisible();
  await expect(page.getByText('1 visitor now')).toBeVisible();

  await settings.click();
  await page.getByLabel('Time zone').selectOption('Europe/Warsaw');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  expect((await panel.api('GET', '/sites')).sites).toMatchObject([
    { service: host, timezone: 'Europe/Warsaw' },
  ]);
  await settings.click();
  await page.getByRole('button', { name: 'Delete site' }).click();
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(page.getByRole('heading', { name: 'No site is counted yet' })).toBeVisible();

  await addSite(host);
  const service = await panel.api('GET', `/services/${encodeURIComponent(host)}`);
  expect(service.checks).toMatchObject([{ kind: 'http', target: `${panel.url}/healthz` }]);
});

test('a viewer filters, searches and exports traffic, also on a phone', async ({ page, request }) => {
  await panel.api('POST', '/sites', { domain: 'acme.test', service: 'shop' });
  const { token } = await panel.api('POST', '/tokens', { scope: 'deploy', label: 'ci' });
  await request.post(`${panel.url}/api/deploys`, {
    headers: { authorization: `Bearer ${token}` },
    data: { service: 'shop', version: '1.4.0', ts: Date.now() - 3_600_000 },
  });
  await send(request, { path: '/pricing', referrer: 'https://www.google.com/' });
  await send(request, { path: '/pricing', type: 'event', name: '<b>Sign up</b>', props: { plan: 'team' } });
  for (const path of [LONG_PATH, ...Array.from({ length: 11 }, (_, n) => `/post-${n}`)])
    await send(request, { path, from: '212.77.98.9' });

  await panel.signInAs(page, 'viewer');
  await panel.open(page, '/services/shop');
  await page.getByRole('link', { name: 'acme.test', exact: true }).click();
  const heading = page.getByRole('heading', { level: 1 });
  await expect(heading).toHaveText('2 visitors on acme.test');
  await expect(page.getByRole('slider').getByText('Deploy 1.4.0').filter({ visible: true })).toHaveCount(1);
  await page.getByRole('button', { name: 'Views 13' }).click();
  await expect(page.getByRole('slider')).toHaveAttribute('aria-valuetext', /Views/);

  await page.getByRole('button', { name: 'Poland' }).click();
  await expect(heading).toHaveText('1 matching visitor on acme.test');
  await expect(page).toHaveURL(/metric=views&country=PL/);
  const csv = await page.getByRole('link', { name: 'CSV of pages' }).getAttribute('href');
  const exported = await (await page.request.get(panel.url + csv)).text();
  expect(exported).toContain('/post-10');
  expect(exported).not.toContain('/pricing');
  await page.getByRole('button', { name: 'Remove filter: Country is Poland' }).click();

  await page.getByRole('button', { name: 'Direct' }).click();
  await expect(page.getByRole('button', { name: 'Views 12' })).toBeVisible();
  await page.getByRole('button', { name: 'Remove filter: Referrer is Direct' }).click();

  await page.getByRole('button', { name: 'All 13 pages' }).click();
  await page.getByLabel('Search pages').fill('PRIC');
  await expect(page.getByRole('dialog').getByRole('status')).toHaveText('1 of 1');
  await page.keyboard.press('Escape');

  await expect(page.getByRole('row', { name: '<b>Sign up</b>' })).toContainText('50%');
  await page.setViewportSize({ width: 375, height: 800 });
  await expectAccessible(page);
  await page.getByRole('button', { name: '<b>Sign up</b>' }).press('Enter');
  await expect(page.getByRole('table', { name: 'plan' })).toContainText('team');

  await expect(page.getByRole('button', { name: 'Add site' })).toHaveCount(0);
  await page.getByRole('button', { name: 'Site settings' }).click();
  await expect(page.getByRole('link', { name: 'Leave out this browser' })).toHaveAttribute(
    'href',
    'https://acme.test/#kogut-ignore',
  );
  await expect(page.getByRole('button', { name: /Save|Delete/ })).toHaveCount(0);
  await page.keyboard.press('Escape');

  await page.keyboard.press('Control+k');
  await page.getByPlaceholder('A service, site').fill('acme');
  await page.getByRole('option', { name: 'acme.test' }).click();
  await expect(heading).toHaveText('2 visitors on acme.test');
});

test('a site of kogut.toml is locked', async ({ page }) => {
  panel.writeConfig(`${CONFIG}[[site]]\ndomain = "docs.acme.test"\n`);
  await expect
    .poll(async () => (await panel.api('GET', '/sites')).sites.at(-1)?.domain)
    .toBe('docs.acme.test');
  await panel.open(page, '/analytics?site=WWW.Docs.acme.test');
  await page.getByRole('button', { name: 'Site settings' }).click();
  await expect(page.getByRole('dialog', { name: 'docs.acme.test' })).toContainText('defined in kogut.toml');
  await expect(page.getByRole('button', { name: /Save|Delete/ })).toHaveCount(0);
});
