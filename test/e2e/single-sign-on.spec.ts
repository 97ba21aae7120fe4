import { startIdentityProvider } from '../support/identity-provider';
import { expect, expectAccessible, test, usePanel } from './support';

let provider;
test.beforeAll(async () => void (provider = await startIdentityProvider()));
test.afterAll(() => provider.stop());

const panel = usePanel({ config: () => provider.table('Acme ID', 'admin_groups = ["ops"]') });

test('a provider signs in a member of a group, and nobody else', async ({ page, context }) => {
  const callbackUrl = `${panel.url}/auth/callback/acme-id`;
  provider.register(callbackUrl);
  provider.people.outsider = { email: 'outsider@acme.test', email_verified: true };
  provider.people.operator = { email: 'operator@acme.test', email_verified: true, groups: ['ops'] };
  async function signInAs(login) {
    await context.clearCookies();
    await page.getByRole('link', { name: 'Sign in with Acme ID' }).click();
    await page.getByLabel('Login').fill(login);
    await page.getByRole('button', { name: 'Continue' }).click();
  }

  await context.clearCookies();
  await panel.open(page, '/settings/sign-in');
  await signInAs('outsider');
  await expect(page.getByText('not in a domain or group that may use this kogut')).toBeVisible();
  await expectAccessible(page);

  await signInAs('operator');
  await expect(
    page.getByRole('heading', { name: 'People sign in with Acme ID or a password' }),
  ).toBeVisible();
  await expect(page.getByText(callbackUrl)).toBeVisible();
  await expect(page.getByText('operator@acme.test')).toBeVisible();
});
