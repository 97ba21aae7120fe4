import { registration, startListener, startRegistry } from '../probes/kind-support';
import { expect, expectAccessible, test, usePanel } from './support';

let registry, port;
test.beforeAll(async () => {
  registry = await startRegistry({ '/test/domain/acme.test': registration(Date.now() + 300 * 86_400_000) });
  port = await startListener();
});
test.afterAll(() => Promise.all([registry.stop(), port.stop()]));
const panel = usePanel({
  env: () => ({ KOGUT_RDAP_BOOTSTRAP_URL: `${registry.url}/dns.json` }),
  config: () => `[[service]]
name = "db"

[[service.check]]
name = "port"
kind = "tcp"
target = "${port.target}"
expect = [{ response_time_below = "1m", degraded = true }]
`,
});

async function openForm(page) {
  await panel.open(page, '/');
  await page.getByRole('button', { name: 'Add check' }).click();
  return page.getByRole('dialog');
}

test('the kind is told from what is typed', async ({ page }) => {
  const dialog = await openForm(page);
  await dialog.getByLabel('URL or host').pressSequentially(`tcp://${port.target}`);
  await expect(dialog).toContainText('Looks like: TCP port');
  await dialog.getByRole('button', { name: 'Add check' }).click();
  await expect(page.getByText(`Connected to ${port.target}`).first()).toBeVisible();
  await expectAccessible(page);
});

test("a domain's page is about its expiry", async ({ page }) => {
  const dialog = await openForm(page);
  await dialog.getByLabel('URL or host').fill('https://www.acme.test/');
  await dialog.getByLabel('Kind').selectOption({ label: 'Domain registration' });
  await dialog.getByRole('button', { name: 'Add check' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('acme.test registration');
  await expect(page.getByText('Valid until')).toBeVisible();
  await expect(page.getByText(/Response time|Where the time goes/)).toHaveCount(0);
  await expectAccessible(page);
});
