import { readFileSync } from 'node:fs';
import { startServer } from '../support/servers';
import { expect, expectAccessible, test, usePanel } from './support';

const NAME = '=Zürich 100% & co';

const panel = usePanel();
let target;

const heading = (page) => page.getByRole('heading', { level: 1 });

async function download(page) {
  const started = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Download CSV' }).click();
  return readFileSync(await (await started).path(), 'utf8')
    .trim()
    .split('\r\n');
}

test.beforeAll(async () => {
  target = await startServer(({ url }, response) => response.writeHead(url === '/bad' ? 502 : 200).end());
  for (const [service, path] of Object.entries({ web: '/', [NAME]: '/bad' })) {
    const check = {
      kind: 'http',
      service,
      name: service,
      target: target.url + path,
      everyMs: 1000,
      retries: 0,
    };
    await panel.api('POST', '/checks', check);
  }
  await expect
    .poll(async () => (await panel.api('GET', '/report')).services)
    .toMatchObject([{ uptime: 0, incidents: 1 }, { uptime: 100 }]);
});
test.afterAll(() => target.stop());

test('a service leads to its months, and those to every service', async ({ page }) => {
  await panel.open(page, `/services/${encodeURIComponent(NAME)}`);
  await page.getByRole('main').getByRole('link', { name: 'Uptime report' }).click();
  await expect(heading(page)).toHaveText(`${NAME} was 0% up in the last twelve months`);
  await expect(page.getByRole('cell', { name: 'No data' })).toHaveCount(11);
  expect(await download(page)).toHaveLength(13);

  await page.getByRole('link', { name: 'so far' }).click();
  await expect(page.getByRole('row', { name: 'All services' })).toContainText('1 open');
  await page.getByRole('searchbox', { name: 'Search services' }).fill('WEB');
  await expect(page.getByRole('link', { name: NAME })).toBeHidden();
  expect((await download(page)).slice(1)).toEqual([expect.stringMatching(/^web,[\d-]+,100,/)]);

  await page.getByRole('combobox', { name: 'Month' }).selectOption({ index: 3 });
  await expect(heading(page)).toContainText('No data for');
});

test('it fits a phone, and prints without controls', async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 800 });
  for (const path of ['/report/web', '/report?month=1999-01']) {
    await panel.open(page, path);
    await expectAccessible(page);
  }
  await page.emulateMedia({ media: 'print' });
  await expect(page.getByRole('button')).toHaveCount(0);
  await expect(page.getByText('Services 1–2 of 2')).toBeVisible();
});
