import { startReceiver } from '../support/servers';
import { spawnKogut } from '../support/process';
import { expect, expectAccessible, test, usePanel } from './support';

const panel = usePanel();

test('an edge is set up from the lines on the page, and its calls show without a reload', async ({
  page,
}) => {
  await panel.open(page, '/settings/watchdog');
  await expect(page.getByRole('heading', { name: 'Nothing watches kogut' })).toBeVisible();
  await expect(page.getByText('Nobody would be told about an incident')).toBeVisible();
  await page.getByRole('button', { name: 'Set up kogut edge' }).click();
  const lines = await page.getByRole('dialog').locator('pre').innerText();
  expect(lines).toContain(`${panel.url}/client/kogut.mjs`);
  await expectAccessible(page);

  const receiver = await startReceiver();
  const env = { KOGUT_EDGE_TOKEN: /KOGUT_EDGE_TOKEN=(\w+)/.exec(lines)[1] };
  const edge = spawnKogut(['edge', '--port=0', `--channel-url=${receiver.url}`], { env });
  const card = page.getByRole('region', { name: 'kogut edge' });
  try {
    await page.getByLabel('URL of the edge').fill((await edge.waitFor(/listening on (\S+) /))[1]);
    await page.getByRole('button', { name: 'Save' }).click();
    await expect(page.getByRole('heading', { name: 'kogut is watched' })).toBeVisible();
  } finally {
    await Promise.all([edge.stop(), receiver.stop()]);
  }

  await card.getByRole('button', { name: 'Change' }).click();
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(card).toContainText(/refused/i);
  await expectAccessible(page);

  await card.getByRole('button', { name: 'Remove' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
  await expect(page.getByRole('heading', { name: 'Nothing watches kogut' })).toBeVisible();

  panel.writeConfig(`[watchdog]\nheartbeat_url = "${panel.url}/healthz"`);
  const heartbeat = page.getByRole('region', { name: 'Heartbeat URL' });
  await expect(heartbeat).toContainText('defined in kogut.toml');
  await expect(heartbeat.getByRole('button')).toHaveCount(0);
});
