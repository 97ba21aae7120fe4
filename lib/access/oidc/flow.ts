import NextAuth, { AuthError, type NextAuthConfig } from 'next-auth';
import { NextRequest } from 'next/server';
import { db } from '@/lib/platform/database/client';
import { clientOf } from '@/lib/platform/http/client-address';
import { log } from '@/lib/platform/log';
import { currentConfig } from '../auth-js';
import { providerId } from '../methods/fields';
import type { Refusal } from '../methods/refusals';
import type { Provider } from '../methods/settings';
import { nextPath } from '../next-path';
import { recordAudit } from '../record-audit';
import { startSession } from '../sessions';
import { admitFromProvider } from './admit';
import { payloadOf, readClaims } from './claims';

const NEXT_COOKIE = 'kogut_next';
const NEXT_SECONDS = 900;
// Browsers drop a cookie of more than 4,096 bytes.
const LONGEST_NEXT = 3500;

const cookiesOf = (response: Response) => response.headers.getSetCookie();

function nextCookie(path: string | null): string {
  const value = encodeURIComponent(path ?? '');
  const fitting = value.length > LONGEST_NEXT ? '' : value;
  return `${NEXT_COOKIE}=${fitting}; Path=/auth; Max-Age=${path ? NEXT_SECONDS : 0}; HttpOnly; SameSite=Lax`;
}

function redirectTo(location: string, cookies: string[]): Response {
  const headers = new Headers({ location });
  for (const cookie of cookies) headers.append('set-cookie', cookie);
  return new Response(null, { status: 302, headers });
}

function signInPage(error: Refusal, next: string): string {
  return `/sign-in?${new URLSearchParams({ error, next }).toString()}`;
}

function refusalFor(error: Error): Refusal {
  const type = error instanceof AuthError ? error.type : null;
  if (type === 'InvalidCheck') return 'expired';
  return type === 'OAuthCallbackError' ? 'denied' : 'failed';
}

/** Auth.js for one request, which hears of a failure instead of being sent to an error page. */
async function authJsFor(request: Request, provider: Provider, callbacks: NextAuthConfig['callbacks'] = {}) {
  const outcome: { refusal?: Refusal } = {};
  function error(err: Error) {
    outcome.refusal ??= refusalFor(err);
    const cause = (err.cause as { err?: unknown } | undefined)?.err ?? err;
    log.warn({ err: cause, provider: provider.name }, 'a sign-in through a provider failed');
  }
  const { handlers } = NextAuth({ ...(await currentConfig(request)), callbacks, logger: { error } });
  return { handlers, outcome };
}

/** A link leads here, since the panel's policy lets no form end at another site. `state` guards the way back. */
export async function leadToProvider(request: Request, provider: Provider): Promise<Response> {
  const next = nextPath(new URL(request.url).searchParams.get('next'));
  const { handlers, outcome } = await authJsFor(request, provider);
  const csrf = await handlers.GET(new NextRequest(new URL('/auth/csrf', request.url)));
  const answer = await handlers.POST(
    new NextRequest(new URL(`/auth/signin/${providerId(provider.name)}`, request.url), {
      method: 'POST',
      headers: {
        cookie: cookiesOf(csrf)
          .map((cookie) => cookie.split(';')[0])
          .join('; '),
      },
      body: new URLSearchParams((await csrf.json()) as Record<string, string>),
    }),
  );
  const location = answer.headers.get('location');
  if (outcome.refusal || !location) return redirectTo(signInPage('failed', next), []);
  return redirectTo(location, [...cookiesOf(answer), nextCookie(next)]);
}

export async function returnFromProvider(request: Request, provider: Provider): Promise<Response> {
  const callback = new NextRequest(request.url, { headers: { cookie: request.headers.get('cookie') ?? '' } });
  const next = nextPath(callback.cookies.get(NEXT_COOKIE)?.value);
  const session = new Headers();
  const { handlers, outcome } = await authJsFor(request, provider, {
    async signIn({ account, profile }) {
      const idToken = payloadOf(account?.id_token ?? '');
      const claims = readClaims([idToken, { ...profile }], provider.groupsClaim);
      const user = claims ? await admitFromProvider(provider, String(idToken.sub), claims) : 'no-email';
      if (typeof user === 'string') {
        outcome.refusal = user;
        log.warn({ provider: provider.name, ...claims, reason: user }, 'a sign-in was refused');
      } else {
        await startSession(user.id, session);
        const { address } = await clientOf(request);
        const text = `signed in through ${provider.name}`;
        await recordAudit(db(), { actor: user.email, action: 'signIn', text, address });
      }
      // A path ends Auth.js's part. Left to go on, it would tie the identity to whoever is signed in already.
      return '/';
    },
  });
  const cookies = [...cookiesOf(await handlers.GET(callback)), ...session.getSetCookie(), nextCookie(null)];
  return redirectTo(
    session.has('set-cookie') ? next : signInPage(outcome.refusal ?? 'failed', next),
    cookies,
  );
}
