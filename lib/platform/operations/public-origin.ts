import { configuredUrl } from '../server-settings';
import type { Context } from './operation';

/** Where the sender reached kogut, as far as its headers tell. */
export function reachedOrigin({ headers, url }: Request): string {
  const { protocol, host } = new URL(url);
  const scheme = headers.get('x-forwarded-proto') === 'https' ? 'https:' : protocol;
  return `${scheme}//${headers.get('host') ?? host}`;
}

/** The base of addresses that a caller is handed: the configured one, or where the caller reached kogut. */
export async function publicOrigin({ caller, request }: Context): Promise<string> {
  // A session's Origin knows the scheme in front of any proxy.
  const reached = (caller.kind === 'session' && request.headers.get('origin')) || reachedOrigin(request);
  return (await configuredUrl()) ?? reached;
}
