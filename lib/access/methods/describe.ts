import { configuredUrl } from '@/lib/platform/server-settings';
import { gate } from '../gate';
import { needsSetup } from '../setup';
import { providerId } from './fields';
import { signInMethods } from './settings';

export async function describeAuth(request: Request) {
  const caller = await gate.authenticate(request);
  const person = caller?.kind === 'session' ? caller : null;
  const { passwords, providers, proxy } = await signInMethods.read();
  // A sign-in must begin where it will end, or its cookies are left behind.
  const base = (await configuredUrl()) ?? '';
  return {
    needsSetup: person?.role !== 'admin' && (await needsSetup()),
    user: person && { email: person.name, role: person.role },
    limited: person?.projectIds ? (true as const) : undefined,
    password: passwords,
    providers: providers.map(({ name }) => ({ name, url: `${base}/auth/signin/${providerId(name)}` })),
    proxy: proxy !== undefined,
    proxySignOut: person?.sessionHash === null ? (proxy?.signOutUrl ?? null) : undefined,
  };
}
