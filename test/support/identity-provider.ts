import { generateKeyPairSync } from 'node:crypto';
import { text } from 'node:stream/consumers';
import Provider from 'oidc-provider';
import { startServer } from './servers';

export const CLIENT = { client_id: 'kogut', client_secret: 'a secret: with+signs' };

const signingKey = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' });

const LOGIN_PAGE = `<!doctype html><title>Provider</title>
<form method="post"><input name="login" aria-label="Login"><button>Continue</button></form>`;

function createProvider(issuer, callbackUrls, people) {
  return new Provider(issuer, {
    clients: [{ ...CLIENT, redirect_uris: callbackUrls }],
    jwks: { keys: [signingKey] },
    cookies: { keys: ['only for tests'] },
    pkce: { required: () => true },
    claims: { email: ['email', 'email_verified'], profile: ['groups', 'realm'] },
    // The built-in pages load a font from the internet.
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...people[sub] }) }),
  });
}

/** A real OpenID Connect provider on loopback. It signs in any login in `people` with those claims, and denies others. */
export async function startIdentityProvider() {
  const people = {};
  let provider;

  async function interact(request, response) {
    if (request.method === 'GET') return response.setHeader('content-type', 'text/html').end(LOGIN_PAGE);
    const accountId = new URLSearchParams(await text(request)).get('login');
    if (!people[accountId])
      return provider.interactionFinished(request, response, { error: 'access_denied' });
    const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
    grant.addOIDCScope('openid email profile');
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  }

  const server = await startServer((request, response) =>
    request.url.startsWith('/interaction/')
      ? interact(request, response)
      : provider.callback()(request, response),
  );
  return {
    ...server,
    people,
    register: (...callbackUrls) => void (provider = createProvider(server.url, callbackUrls, people)),
    /** Its entry in kogut.toml. */
    table: (name, rules = '') =>
      `[[auth.oidc]]\nname = "${name}"\nissuer = "${server.url}"\nclient_id = "${CLIENT.client_id}"\nclient_secret = "${CLIENT.client_secret}"\n${rules}\n`,
  };
}
