import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createFolder, startProgram } from '../support/process';
import { expect, expectAccessible, test, usePanel } from './support';

const panel = usePanel();

async function startAgent(page, token) {
  const folder = createFolder();
  const [program, file] = ['kogut-agent.mjs', 'agent.toml'].map((name) => join(folder.path, name));
  writeFileSync(program, await (await page.request.get(`${panel.url}/client/kogut-agent.mjs`)).body());
  writeFileSync(file, 'every = "1s"\nsockets = []\n');
  const { pid, ended } = startProgram([process.execPath, program, '--config', file], {
    env: { KOGUT_URL: panel.url, KOGUT_TOKEN: token },
  });
  return async () => {
    process.kill(pid);
    await ended;
    folder.remove();
  };
}

async function askForLine(page, name) {
  await page.getByRole('button', { name: 'Add a server' }).click();
  await page.getByRole('dialog').getByLabel('Name').fill(name);
  await page.keyboard.press('Enter');
}

test('a server is added, turns green when its agent reports, and keeps its token', async ({ page }) => {
  await panel.open(page, '/hosts');
  await expect(page.getByRole('heading', { name: 'No server is watched yet' })).toBeVisible();
  await askForLine(page, 'web-1');
  await expect(page.getByText('Waiting for web-1 to report')).toBeVisible();
  const line = await page
    .getByRole('group', { name: 'Paste this on the server' })
    .getByRole('code')
    .innerText();
  const stopAgent = await startAgent(page, /bth_[\w-]+/.exec(line)[0]);
  try {
    await expect(page.getByText('web-1 is connected')).toBeVisible();
    await page.getByRole('link', { name: 'Open host' }).click();
    await expect(page.getByRole('region', { name: 'About' })).toContainText('Kernel');
  } finally {
    await stopAgent();
  }

  await page.getByRole('button', { name: 'Edit thresholds' }).click();
  await page.getByLabel('CPU (%)').fill('');
  await page.getByLabel('Disk (%)').fill('97');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('region', { name: 'Thresholds' })).toContainText(/CPUOff.*Disk97%/);
  expect((await panel.api('GET', '/hosts')).hosts[0].limits).toEqual({ cpu: null, memory: 90, disk: 97 });

  await panel.api('POST', '/changes', { title: 'New kernel', host: 'web-1' });
  await panel.api('POST', '/changes', { title: 'New logo' });
  await page
    .getByRole('region', { name: 'Deploys and changes' })
    .getByRole('link', { name: 'See all' })
    .click();
  await expect(page.getByRole('button', { name: 'Only web-1' })).toBeVisible();
  await expect(page.getByRole('list', { name: 'Deploys and changes' }).getByRole('listitem')).toHaveText([
    /New kernel/,
  ]);

  await page.getByRole('navigation').getByRole('link', { name: 'Hosts' }).click();
  await askForLine(page, 'web-1');
  await expect(page.getByText('has this name and an agent')).toBeVisible();
});

test('a viewer on a phone follows odd names from the fleet to a unit, and can change nothing', async ({
  page,
}) => {
  const [name, unit] = ['db#1 <b>50%?', String.raw`backup@var\x2dlib.service`];
  const { token } = await panel.api('POST', '/hosts', { name });
  const figures = {
    health: null,
    image: null,
    restarts: 3,
    oomKills: 0,
    cpu: 12,
    memory: 2 ** 30,
    memoryLimit: null,
  };
  const data = {
    memory: { size: 1000, used: 420, cached: 0 },
    units: [{ name: unit, state: 'active', ...figures }],
    problems: [{ source: 'containers', message: 'The socket refuses this user.' }],
  };
  await page.request.post(`${panel.url}/agent/v1/frames`, {
    headers: { authorization: `Bearer ${token}` },
    data: { id: randomUUID(), frames: [{ type: 'sample', ageMs: 0, data }] },
  });
  await panel.signInAs(page, 'viewer');
  await page.setViewportSize({ width: 375, height: 800 });
  await panel.open(page, '/hosts');
  await expect(page.getByRole('row').filter({ hasText: name })).toContainText('42%');
  await expect(page.getByRole('button', { name: 'Add a server' })).toBeHidden();
  await expectAccessible(page);

  await page.getByRole('link', { name }).click();
  await expect(page.getByText('The socket refuses this user.')).toBeVisible();
  await expect(page.getByRole('button', { name: /Edit|Delete|New token|Silence/ })).toHaveCount(0);
  await expectAccessible(page);

  await page.getByRole('table', { name: 'systemd units' }).getByRole('link', { name: unit }).click();
  await expect(page.getByRole('heading', { name: `${unit} is active` })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Now' })).toContainText('1 GiB');
});
