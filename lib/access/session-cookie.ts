import { DAY, SECOND } from '@/lib/platform/duration';
import { configuredUrl } from '@/lib/platform/server-settings';

export const SESSION_COOKIE = 'kogut_session';
export const SESSION_MS = 30 * DAY;

const COOKIE_PATTERN = new RegExp(`(?:^|;)\\s*${SESSION_COOKIE}=([\\w-]+)`);

export function sessionTokenOf(request: Request): string | undefined {
  return COOKIE_PATTERN.exec(request.headers.get('cookie') ?? '')?.[1];
}

export async function cookiesAreSecure(): Promise<boolean> {
  return (await configuredUrl())?.startsWith('https:') ?? false;
}

/** Sets the cookie on an answer; null removes it. */
export async function setSessionCookie(headers: Headers, token: string | null): Promise<void> {
  const lifetime = `Max-Age=${token ? SESSION_MS / SECOND : 0}`;
  const attributes = ['Path=/', lifetime, 'HttpOnly', 'SameSite=Lax'];
  if (await cookiesAreSecure()) attributes.push('Secure');
  headers.append('set-cookie', [`${SESSION_COOKIE}=${token ?? ''}`, ...attributes].join('; '));
}
