import NextAuth, { type NextAuthConfig } from 'next-auth';
import { SECOND } from '@/lib/platform/duration';
import { log } from '@/lib/platform/log';
import type { Role } from '@/lib/platform/operations/caller';
import { deriveKey } from '@/lib/platform/secrets';
import { adapter, type User } from './adapter';
import { signInMethods } from './methods/settings';
import { browserOrigin } from './oidc/origin';
import { asAuthJsProvider } from './oidc/provider';
import { cookiesAreSecure, SESSION_COOKIE, SESSION_MS } from './session-cookie';

declare module 'next-auth' {
  interface Session {
    user: { email: string; role: Role };
  }
}

async function providersFor(request: Request): Promise<NextAuthConfig['providers']> {
  const origin = await browserOrigin(request);
  return (await signInMethods.read()).providers.map((provider) => asAuthJsProvider(provider, origin));
}

/** Read for each request, since the providers and the public URL live in the database. */
export async function currentConfig(request?: Request): Promise<NextAuthConfig> {
  const secure = await cookiesAreSecure();
  return {
    basePath: '/auth',
    secret: deriveKey('auth.js').toString('hex'),
    trustHost: true,
    adapter: adapter(),
    // Passwords have their own route: a Credentials provider would break database sessions.
    providers: request ? await providersFor(request) : [],
    session: { strategy: 'database', maxAge: SESSION_MS / SECOND },
    useSecureCookies: secure,
    cookies: { sessionToken: { name: SESSION_COOKIE } },
    callbacks: {
      // An allow-list: the default answer holds the session's token and the whole user row.
      session({ session, user }) {
        const { email, role } = user as User;
        return { user: { email, role }, expires: new Date(session.expires).toISOString() };
      },
    },
    logger: { error: (err) => log.error({ err }, 'Auth.js failed') },
  };
}

export const { handlers } = NextAuth(currentConfig);
