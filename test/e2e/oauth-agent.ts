import { UnauthorizedError } from '@modelcontextprotocol/client';
import { connectAgent, transportTo } from '../mcp/official-client';
import { startServer } from '../support/servers';
import { expect, expectAccessible } from './support';

/** What a desktop client keeps while it signs in. */
function createProvider(name, redirectUrl, openBrowser) {
  const kept = {};
  return {
    redirectUrl,
    clientMetadata: {
      client_name: name,
      redirect_uris: [redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      token_endpoint_auth_method: 'none',
    },
    redirectToAuthorization: openBrowser,
    clientInformation: () => kept.client,
    saveClientInformation: (client) => void (kept.client = client),
    tokens: () => kept.tokens,
    saveTokens: (tokens) => void (kept.tokens = tokens),
    invalidateCredentials: () => void (kept.tokens = undefined),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => void (kept.verifier = verifier),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (discovery) => void (kept.discovery = discovery),
  };
}

/** Takes the official client from a bare URL through registration, sign-in and consent in the page's browser. */
export async function connectThroughBrowser(page, { url, account }, name, generation) {
  const loopback = await startServer();
  try {
    await page.context().clearCookies();
    const authProvider = createProvider(name, `${loopback.url}/callback`, (to) => page.goto(to.href));
    await expect(connectAgent(url, { authProvider }, generation)).rejects.toThrow(UnauthorizedError);

    await page.waitForFunction(() => Object.keys(document.querySelector('h1') ?? {}).length > 0);
    await page.getByLabel('Email').fill(account.email);
    await page.getByLabel('Password').fill(account.password);
    await page.getByRole('button', { name: 'Sign in' }).click();
    await expect(page.getByRole('heading', { level: 1 })).toContainText(name);
    await expect(page.getByRole('main')).toContainText(new URL(loopback.url).host);
    await expectAccessible(page);
    await page.getByRole('button', { name: 'Allow' }).click();

    await page.waitForURL(`${loopback.url}/callback?*`);
    await transportTo(url, { authProvider }).finishAuth(new URL(page.url()).searchParams);
    return await connectAgent(url, { authProvider }, generation);
  } finally {
    await loopback.stop();
  }
}
