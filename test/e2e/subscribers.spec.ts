import { startMailServer } from '../support/mail-server';
import { expect, expectAccessible, test, usePanel } from './support';

const panel = usePanel();
const ADA = 'ada@example.test';

test('a reader without JavaScript subscribes, gets an incident by mail and unsubscribes', async ({
  page,
  browser,
}) => {
  const server = await startMailServer();
  await panel.api('POST', '/channels', { name: 'mail', ...server.channel });
  await panel.api('PUT', '/status-page', { title: 'Acme', emailChannel: 'mail' });
  const reader = await (await browser.newContext({ javaScriptEnabled: false })).newPage();
  const heading = (name) => expect(reader.getByRole('heading', { name })).toBeVisible();
  const press = (name) => reader.getByRole('button', { name }).click();
  async function openMail(number) {
    await expect.poll(() => server.mailsTo(ADA)).toHaveLength(number);
    await reader.goto('about:blank');
    await reader.setContent(server.mailsTo(ADA).at(-1).html);
  }

  await expect(async () => {
    await reader.goto(`${panel.url}/status`);
    await reader.locator('[name=email]').fill('Ada@Example.test', { timeout: 500 });
  }).toPass();
  await press('Subscribe');
  await heading('Check your inbox');
  await openMail(1);
  await reader.getByRole('link', { name: 'Confirm' }).click();
  await press('Confirm');
  await heading('You are subscribed');

  await panel.open(page, '/status-page');
  const card = page.getByRole('region', { name: 'Subscribers' });
  await expect(card.getByText('1 confirmed')).toBeVisible();
  await expectAccessible(page);
  const download = page.waitForEvent('download');
  await card.getByRole('link', { name: 'Export CSV' }).click();
  expect((await download).suggestedFilename()).toBe('subscribers.csv');

  const incident = {
    title: 'Slow checkout',
    impact: 'degraded',
    services: [],
    text: 'We are looking into it.',
  };
  await panel.api('POST', '/status-page/incidents', incident);
  await openMail(2);
  await heading('Investigating: Slow checkout');
  await reader.getByRole('link', { name: 'Unsubscribe' }).click();
  await press('Unsubscribe');
  await heading('You are unsubscribed');
  await expect(card.getByText('No subscribers yet')).toBeVisible();
  await server.stop();
});
