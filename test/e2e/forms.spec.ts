import { startReceiver, startServer } from '../support/servers';
import { ADMIN, expect, expectAccessible, PASSWORD, test, usePanel } from './support';

const seenKeys = [];
let service, receiver, fileReceiver;
test.beforeAll(async () => {
  [receiver, fileReceiver] = await Promise.all([startReceiver(), startReceiver()]);
  service = await startServer((request, response) => {
    if (request.url === '/keyed') seenKeys.push(request.headers.authorization);
    response.end('{"count":"1"}');
  });
});

const config = () => `[reminders]
critical = "2h"

[[alert]]
kind = "webhook"
url = "${fileReceiver.url}"
allow_private = true
`;
const panel = usePanel({ config });
test.afterAll(() => Promise.all([service.stop(), receiver.stop(), fileReceiver.stop()]));

const button = (within, name) => within.getByRole('button', { name, exact: true });
const field = (within, name) => within.getByLabel(name, { exact: true });
const item = (page, name) => page.getByRole('main').getByRole('listitem').filter({ hasText: name });
const verdict = (page) => page.getByRole('heading', { level: 1 });

async function openDialog(page, name) {
  await button(page, name).click();
  await expect(page.getByRole('dialog')).toBeVisible();
  return page.getByRole('dialog');
}

async function submit(dialog, name) {
  await expectAccessible(dialog.page());
  await button(dialog, name).click();
  await expect(dialog).toBeHidden();
}

async function expectRefused(input, message, kept) {
  await expect(input).toBeFocused();
  await expect(input).toHaveAccessibleDescription(message);
  await expect(input).toHaveValue(kept);
}

test.describe('checks', () => {
  // An empty project has the form on the page, and no dialog.
  test.beforeAll(() => panel.api('PUT', '/services/web', {}));

  test('an error sits by its field, also a folded one, and keeps the input', async ({ page }) => {
    await panel.open(page, '/services');
    const dialog = await openDialog(page, 'Add check');
    await expect(dialog.getByRole('textbox')).toHaveCount(1);
    await field(dialog, 'URL or host').fill('not an address');
    await page.keyboard.press('Enter');
    await expectRefused(field(dialog, 'URL or host'), /web address/, 'not an address');
    await expect(dialog.getByRole('alert')).toHaveCount(1);

    await field(dialog, 'URL or host').fill(service.url);
    await dialog.getByText('Options', { exact: true }).click();
    await field(dialog, 'Check every').fill('30');
    await dialog.getByText('Options', { exact: true }).click();
    await button(dialog, 'Add check').click();
    await expectRefused(field(dialog, 'Check every'), /such as 30s/, '30');
    await expectAccessible(page);
  });

  test('Test now shows timings, and tells "1" from 1', async ({ page }) => {
    await panel.open(page, '/services');
    const dialog = await openDialog(page, 'Add check');
    await field(dialog, 'URL or host').fill(service.url);
    await dialog.getByText('Options', { exact: true }).click();
    await button(dialog, 'Add to Expect').click();
    await field(dialog, 'Subject').selectOption('JSON field');
    await button(dialog, 'Test now').click();
    await expectRefused(field(dialog, 'JSON field'), /must not be empty/, '');
    await field(dialog, 'JSON field').fill('count');
    for (const [typed, result] of [
      ['1', /^Down/],
      ['"1"', /^Up.*Connect.*Wait/],
    ]) {
      await field(dialog, 'Equals').fill(typed);
      await button(dialog, 'Test now').click();
      await expect(dialog.getByRole('status')).toContainText(result);
      await expectAccessible(page);
    }
  });

  test('a suggested name that is taken gets a number, and a typed one an error', async ({ page }) => {
    const name = `127.0.0.1:${service.port}/twice`;
    await panel.api('POST', '/checks', { kind: 'http', name, service: 'twins', target: service.url });
    await panel.open(page, '/services/twins');
    const dialog = await openDialog(page, 'Add check');
    await field(dialog, 'URL or host').fill(`${service.url}/twice`);
    await dialog.getByText('Options', { exact: true }).click();
    await field(dialog, 'Name').fill(name);
    await button(dialog, 'Add check').click();
    await expectRefused(field(dialog, 'Name'), /already has a check/, name);
    await field(dialog, 'Name').clear();
    await submit(dialog, 'Add check');
    await expect(page.getByRole('link', { name: `${name} (2)` })).toBeVisible();
  });

  test('editing changes only what was touched, and secrets stay', async ({ page }) => {
    const { id } = await panel.api('POST', '/checks', {
      kind: 'http',
      name: 'keyed',
      service: 'api',
      target: `${service.url}/keyed`,
      headers: { Authorization: 'Bearer hunter2' },
      body: 'one\r\ntwo',
      followRedirects: false,
      expect: [{ status: 500 }, { status: 200, json: 'count', equals: '1' }, { bodyNotContains: 'a\nb' }],
    });
    const { input } = await panel.api('GET', `/checks/${id}`);
    await panel.open(page, `/checks/${id}`);
    const dialog = await openDialog(page, 'Edit');
    await expect(field(dialog, 'Headers 1 value')).toHaveValue('********');
    await expect(field(dialog, 'Equals')).toHaveValue('"1"');
    await field(dialog, 'Check every').fill('1m 30s');
    await button(dialog, 'Remove Expect 1').click();
    await submit(dialog, 'Save');
    const saved = await panel.api('GET', `/checks/${id}`);
    expect(saved.input).toEqual({ ...input, everyMs: 90_000, expect: input.expect.slice(1) });

    await button(page, 'Test now').click();
    await expect(dialog.getByRole('status')).toContainText('Up');
    await expectAccessible(page);
    expect(new Set(seenKeys)).toEqual(new Set(['Bearer hunter2']));
  });
});

test('a service is added under a free name only, and editing keeps what is not shown', async ({ page }) => {
  await panel.api('PUT', '/services/db', { public: true, repo: 'acme/db' });
  await panel.open(page, '/services');
  const dialog = await openDialog(page, 'Add service');
  await field(dialog, 'Name').fill('db');
  await button(dialog, 'Add service').click();
  await expectRefused(field(dialog, 'Name'), /another service/, 'db');
  await field(dialog, 'Name').fill('shop');
  await field(dialog, 'Depends on').fill('db');
  await submit(dialog, 'Add service');
  await expect(page).toHaveURL(/services\/shop/);

  await panel.open(page, '/services/db');
  await openDialog(page, 'Edit');
  await field(dialog, 'Repository').clear();
  await submit(dialog, 'Save');
  expect(await panel.api('GET', '/services/db')).toMatchObject({
    public: true,
    repo: null,
    dependents: ['shop'],
  });
});

test.describe('settings', () => {
  test('a channel is added, tested, edited and deleted', async ({ page }) => {
    const row = item(page, 'ops-hook');
    async function testIsSigned() {
      await button(row, 'Test ops-hook').click();
      await expect(row).toContainText('The test message was delivered');
      return 'webhook-signature' in receiver.requests.pop().headers;
    }
    await panel.open(page, '/settings');
    const dialog = await openDialog(page, 'Add channel');
    await dialog.getByRole('radio', { name: 'Webhook' }).check();
    await field(dialog, 'Name').fill('ops-hook');
    await field(dialog, 'URL').fill(receiver.url);
    await dialog.getByText('Options', { exact: true }).click();
    await field(dialog, 'Signing secret').fill('hush');
    await button(dialog, 'Add channel').click();
    await expectRefused(field(dialog, 'Allow a private address'), /127.0.0.1, which is a private/, 'on');
    await page.keyboard.press('Space');
    await submit(dialog, 'Add channel');

    await openDialog(page, 'Edit ops-hook');
    await expect(field(dialog, 'Signing secret')).toHaveText('Kept as it is');
    await submit(dialog, 'Save');
    expect(await testIsSigned()).toBe(true);
    await openDialog(page, 'Edit ops-hook');
    await button(dialog, 'Remove').click();
    await submit(dialog, 'Save');
    expect(await testIsSigned()).toBe(false);

    receiver.status = 500;
    await button(row, 'Test ops-hook').click();
    await expect(row).toContainText('The test failed');
    await expect(row).toContainText(/Failing.*answered 500/);
    await openDialog(page, 'Delete ops-hook');
    await submit(dialog, 'Delete');
    await expect(row).toBeHidden();
  });

  test('a token is shown once, works, and is revoked', async ({ page, request }) => {
    await panel.open(page, '/settings/tokens');
    const dialog = await openDialog(page, 'Create token');
    await field(dialog, 'Label').fill('scraper');
    await button(dialog, 'Create token').click();
    const [, authorization, url] = /"Authorization: (.*)" (\S+)/.exec(
      await dialog.getByText('curl').innerText(),
    );
    const status = async () => (await request.get(url, { headers: { authorization } })).status();
    expect(await status()).toBe(200);
    await submit(dialog, 'Done');
    await openDialog(page, 'Create token');
    await expect(field(dialog, 'Label')).toBeEmpty();
    await submit(dialog, 'Close');
    await openDialog(page, 'Revoke scraper');
    await submit(dialog, 'Revoke');
    expect(await status()).toBe(401);
  });

  test('people and projects are added', async ({ page }) => {
    await panel.open(page, '/settings/people');
    const dialog = await openDialog(page, 'Add user');
    await field(dialog, 'Email').fill(ADMIN);
    await field(dialog, 'Password').fill(PASSWORD);
    await button(dialog, 'Add user').click();
    await expectRefused(field(dialog, 'Email'), /already has an account/, ADMIN);
    await field(dialog, 'Email').fill(' On-Call@acme.test');
    await submit(dialog, 'Add user');
    await expect(item(page, 'on-call@acme.test')).toContainText('viewer');

    await page.getByRole('link', { name: 'Projects' }).click();
    await openDialog(page, 'Create project');
    await field(dialog, 'Name').fill('staging');
    await submit(dialog, 'Create project');
    await page.getByRole('link', { name: 'Open staging' }).click();
    await expect(verdict(page)).toHaveText('Nothing is watched yet');
  });

  test("what kogut.toml owns is locked while it does, and the file's error is placed", async ({ page }) => {
    await panel.open(page, '/settings');
    await expect(item(page, 'kogut.toml').getByRole('button')).toHaveText(['Test']);
    await panel.open(page, '/settings/reminders');
    await expect(page.getByText('defined in kogut.toml')).toBeVisible();
    await expect(button(page, 'Edit reminders')).toBeHidden();

    panel.writeConfig('');
    const dialog = await openDialog(page, 'Edit reminders');
    await field(dialog, 'Critical incidents').fill('never');
    await submit(dialog, 'Save');
    await expect(verdict(page)).toHaveText('Critical incidents are sent once');

    await panel.open(page, '/settings/server');
    panel.writeConfig('[server]\nurl = "nonsense"\n');
    await expect(page.getByRole('region', { name: 'kogut.toml' })).toContainText(/Line2Key.*url/);
    await expectAccessible(page);
    panel.writeConfig(config());
    await expect(verdict(page)).toContainText('This is kogut');
  });

  for (const [role, buttons] of [
    ['viewer', []],
    ['editor', ['Add channel', 'Test']],
  ]) {
    test(`the ${role} is offered only what the role allows`, async ({ page }) => {
      await panel.signInAs(page, role);
      await panel.open(page, '/settings');
      await expect(page.getByRole('main').getByRole('button')).toHaveText(buttons);
      const sections = page.getByRole('navigation', { name: 'Settings' }).getByRole('link');
      await expect(sections).toHaveText([
        'Channels',
        'Quiet',
        'Reminders',
        'Metrics source',
        'Watchdog',
        'AI agents',
        'API reference',
        'Projects',
        'Configuration',
        'Server',
        'Your account',
      ]);
      await panel.open(page, '/settings/tokens');
      await expect(verdict(page)).toHaveText('Only admins can see API tokens');
    });
  }

  test('each section is accessible on a phone in the dark', async ({ page }) => {
    await page.setViewportSize({ width: 375, height: 700 });
    await page.emulateMedia({ colorScheme: 'dark' });
    for (const section of ['channels', 'reminders', 'people', 'tokens', 'projects', 'server']) {
      await panel.open(page, `/settings/${section}`);
      await expectAccessible(page);
    }
  });
});

test.describe('signing in', () => {
  test.beforeEach(({ context }) => context.clearCookies());

  async function signIn(page, password) {
    await field(page, 'Email').fill(ADMIN);
    await field(page, 'Password').fill(password);
    await button(page, 'Sign in').click();
  }

  test('says what is wrong, then leads back to the page that was asked for', async ({ page }) => {
    await page.goto(`${panel.url}/settings/server`);
    await signIn(page, 'not this one');
    await expect(page.getByRole('main').getByRole('alert')).toHaveText('wrong email or password');
    await expectAccessible(page);
    await signIn(page, PASSWORD);
    await expect(page).toHaveURL(/^[^?]*\/settings\/server/);
  });

  test('keeps what was typed before scripts ran, and out of the URL', async ({ page }) => {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await page.route('**/*.js*', (route) => released.then(() => route.continue()));
    await page.goto(`${panel.url}/setup?token=used`, { waitUntil: 'commit' });
    await field(page, 'Email').fill(ADMIN);
    await field(page, 'Password').fill(PASSWORD);
    await page.keyboard.press('Enter');
    await expect(page).toHaveURL(`${panel.url}/sign-in`);
    release();
    await button(page, 'Sign in').click();
    await expect(page).toHaveURL(/^http:\/\/[^/]+\/(\?project=default)?$/);
  });

  test('says when there were too many attempts', async ({ page, request }) => {
    await page.route('**/auth/login', async (route) => {
      let response;
      do response = await request.fetch(route.request());
      while (response.status() !== 429);
      await route.fulfill({ response });
    });
    await panel.open(page, '/sign-in');
    await signIn(page, 'not this one');
    await expect(page.getByRole('main').getByRole('alert')).toContainText('too many attempts');
  });
});
