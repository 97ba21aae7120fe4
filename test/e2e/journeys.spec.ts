import { startServer } from '../support/servers';
import { expect, PASSWORD, test, usePanel } from './support';

const panel = usePanel();
let broken;

const heading = (page) => page.getByRole('heading', { level: 1 });
const button = (within, name) => within.getByRole('button', { name, exact: true });

async function openIncident(service) {
  const check = { kind: 'http', service, name: service, target: broken.url, everyMs: 1000, retries: 0 };
  await panel.api('POST', '/checks', check);
  const incidents = async () => (await panel.api('GET', `/incidents?service=${service}`)).incidents;
  await expect.poll(incidents).toHaveLength(1);
  return `/incidents/${(await incidents())[0].id}`;
}

test.beforeAll(async () => {
  broken = await startServer((request, response) => response.writeHead(502).end());
});
test.afterAll(() => broken.stop());

test('an incident whose service was deleted is over, but claims no recovery', async ({ page }) => {
  const incident = await openIncident('legacy');
  await panel.open(page, '/services/legacy');
  await expect(page.getByText('Every run failed, so none was timed')).toBeVisible();
  await button(page, 'Delete service').click();
  await button(page.getByRole('dialog'), 'Delete').click();
  await expect(page).toHaveURL(`${panel.url}/services`);

  await panel.open(page, incident);
  await expect(heading(page)).toHaveText('legacy was down');
  await expect(page.getByText('legacy, since deleted')).toBeVisible();
  await expect(page.getByText('No recovery was seen').first()).toBeVisible();
  await expect(page.getByRole('img', { name: 'Recovered' })).toHaveCount(0);
});

test('a half-written note outlasts the end of the session', async ({ page, context }) => {
  const incident = await openIncident('billing');
  await context.clearCookies();
  await panel.signInAs(page, 'admin');
  const { email } = await (await page.request.get(`${panel.url}/api/v1/auth/me`)).json();
  await panel.open(page, incident);
  await page.getByLabel('Note').fill('rolled back');
  await page.request.post(`${panel.url}/api/v1/auth/logout`, { headers: { origin: panel.url } });

  await expect(page).toHaveURL(/\/sign-in\?next=/);
  await panel.open(page, page.url().slice(panel.url.length));
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await button(page, 'Sign in').click();
  await expect(page.getByLabel('Note')).toHaveValue('rolled back');
  await button(page, 'Add note').click();
  await expect(page.getByRole('listitem').getByText('rolled back')).toBeVisible();
  await expect(page.getByLabel('Note')).toHaveValue('');
  await panel.open(page, incident);
  await expect(page.getByLabel('Note')).toHaveValue('');
});

test('on a phone, Escape closes the search first and then the menu', async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 800 });
  await panel.open(page, '/');
  const menu = button(page, 'Menu');
  await menu.click();
  await button(page, 'Search').click();
  await page.getByRole('combobox').press('Escape');
  await expect(button(page, 'Search')).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(menu).toHaveAttribute('aria-expanded', 'false');
  await expect(menu).toBeFocused();
});
