import { customFetch, type NextAuthConfig } from 'next-auth';
import { z } from 'zod';
import { SECOND } from '@/lib/platform/duration';
import { unseal } from '@/lib/platform/secrets';
import { providerId } from '../methods/fields';
import type { Provider } from '../methods/settings';

const TIMEOUT_MS = 10 * SECOND;

export function asAuthJsProvider(provider: Provider, origin: string): NextAuthConfig['providers'][number] {
  const { name, issuer, clientId, sealedSecret, scopes } = provider;
  return {
    type: 'oidc',
    id: providerId(name),
    name,
    issuer,
    clientId,
    clientSecret: sealedSecret && z.string().parse(unseal(sealedSecret)),
    client: { token_endpoint_auth_method: sealedSecret ? 'client_secret_basic' : 'none' },
    authorization: { params: { scope: [...new Set(['openid', ...scopes])].join(' ') } },
    checks: ['pkce', 'state', 'nonce'],
    // Also asks the userinfo endpoint.
    idToken: false,
    // The one way to name the callback's origin: Next.js turns 127.0.0.1 into localhost.
    redirectProxyUrl: `${origin}/auth`,
    [customFetch]: (url: string | URL | Request, init?: RequestInit) =>
      fetch(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) }),
  };
}
