import { configuredUrl } from '../server-settings';
import type { Context } from './operation';

/** The base of addresses that a caller is handed: the configured one, or where the caller reached kogut. */
export async function publicOrigin({ caller, request: { headers, url } }: Context): Promise<string> {
  const { protocol, host } = new URL(url);
  const scheme = headers.get('x-forwarded-proto') === 'https' ? 'https:' : protocol;
  // A session's Origin knows the scheme in front of any proxy.
  const reached =
    (caller.kind === 'session' && headers.get('origin')) || `${scheme}//${headers.get('host') ?? host}`;
  return (await configuredUrl()) ?? reached;
}
