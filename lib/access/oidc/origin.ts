import { configuredUrl } from '@/lib/platform/server-settings';

/** Where a provider sends the browser back to. Under Next.js a request's own URL always says localhost. */
export async function browserOrigin({ headers }: Request): Promise<string> {
  const scheme = headers.get('x-forwarded-proto') === 'https' ? 'https' : 'http';
  return (await configuredUrl()) ?? `${scheme}://${headers.get('host')}`;
}
