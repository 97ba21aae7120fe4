import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { test as base, expect, request } from '@playwright/test';
import { createFolder, startKogut } from '../support/process';

export { expect };

export const ADMIN = 'admin@acme.test';
export const PASSWORD = 'correct horse battery';

/** Also fails a test whose page throws, breaks its content security policy or asks another host. */
export const test = base.extend({
  page: async ({ page }, run) => {
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on(
      'console',
      (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()),
    );
    page.on('request', (sent) => /^https?:\/\/(?!127\.0\.0\.1:)/.test(sent.url()) && faults.push(sent.url()));
    await run(page);
    expect(faults).toEqual([]);
  },
});

/**
 * One built kogut for the tests of a file, with `config` (text, or a function for it) as its kogut.toml. Each test's page starts signed in
 * as the admin. `api` calls as the admin too, and resolves with the answer's JSON.
 */
export function usePanel({ config = '', env = () => ({}) } = {}) {
  let folder, kogut, admin;
  const panel = {
    url: '',
    writeConfig(text) {
      writeFileSync(join(folder.path, 'kogut.toml'), text);
      chmodSync(join(folder.path, 'kogut.toml'), 0o644);
    },
    async api(method, path, data) {
      const response = await admin.fetch(`/api/v1${path}`, { method, data });
      await expect(response).toBeOK();
      return response.status() === 204 ? undefined : response.json();
    },
    /** Adds a person with this role, and makes the page theirs. */
    async signInAs(page, role) {
      const account = { email: `${role}-${test.info().testId.slice(-6)}@acme.test`, password: PASSWORD };
      await panel.api('POST', '/users', { ...account, role });
      await expect(await page.request.post(`${panel.url}/api/v1/auth/login`, { data: account })).toBeOK();
    },
    /** Resolves once the page has hydrated, so that no click is lost. */
    async open(page, path) {
      await page.goto(panel.url + path);
      await page.waitForFunction(() => Object.keys(document.querySelector('h1') ?? {}).length > 0);
    },
  };

  test.beforeAll(async () => {
    folder = createFolder();
    panel.writeConfig(typeof config === 'function' ? config() : config);
    kogut = await startKogut({ cwd: folder.path, env: env() });
    panel.url = kogut.url;
    admin = await request.newContext({ baseURL: kogut.url, extraHTTPHeaders: { origin: kogut.url } });
    const token = new URL(await kogut.setupLink()).searchParams.get('token');
    await panel.api('POST', '/auth/setup', { token, email: ADMIN, password: PASSWORD });
  });
  test.beforeEach(async ({ context }) => context.addCookies((await admin.storageState()).cookies));
  test.afterAll(async () => {
    await admin?.dispose();
    await kogut?.stop();
    folder.remove();
  });
  return panel;
}

/** Axe finds nothing on the page as it is now, and it does not scroll sideways. */
export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}
