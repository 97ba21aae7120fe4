import { startServer } from '../support/servers';
import { expect, expectAccessible, test, usePanel } from './support';

const panel = usePanel();

let broken;
test.beforeAll(async () => (broken = await startServer((_, response) => response.writeHead(503).end())));
test.afterAll(() => broken.stop());

test('a draft arrives live and is approved, and its alert is resolved by hand', async ({ page, request }) => {
  const { token } = await panel.api('POST', '/tokens', { scope: 'mcp', label: 'assistant' });
  await panel.open(page, '/');
  const check = {
    name: '<b>health</b>',
    service: 'api',
    kind: 'http',
    target: broken.url,
    retries: 0,
    everyMs: 90_000,
  };
  await request.post(`${panel.url}/mcp`, {
    headers: { authorization: `Bearer ${token}`, accept: 'application/json, text/event-stream' },
    data: {
      jsonrpc: '2.0',
      id: 1,
      method: 'tools/call',
      params: { name: 'propose_check', arguments: check },
    },
  });
  await page.getByRole('link', { name: 'Review drafts' }).click();
  const card = page.getByRole('region', { name: check.name });
  for (const text of ['token "assistant"', broken.url, 'GET', 'kogut itself', '90 s'])
    await expect(card).toContainText(text);
  await expectAccessible(page);
  await card.getByRole('button', { name: 'Approve' }).click();
  await expect(page.getByRole('heading', { name: 'No drafts are waiting' })).toBeVisible();

  const incidents = async () => (await panel.api('GET', '/incidents')).incidents;
  await expect.poll(incidents).toHaveLength(1);
  await panel.open(page, `/incidents/${(await incidents())[0].id}`);
  await page.getByRole('button', { name: 'Resolve' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Resolve' }).click();
  await expect(page.getByText('admin@acme.test resolved it by hand').first()).toBeVisible();
});
