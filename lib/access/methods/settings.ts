import { z } from 'zod';
import type { Database } from '@/lib/platform/database/client';
import { Problem } from '@/lib/platform/http/problem';
import { hashToken, seal } from '@/lib/platform/secrets';
import { defineSetting } from '@/lib/platform/settings';
import { providerFields, proxyFields, type SignInMethods } from './fields';

const storedProvider = providerFields
  .omit({ clientSecret: true })
  .extend({ sealedSecret: z.string().optional() });
export type Provider = z.output<typeof storedProvider>;

const storedProxy = proxyFields.omit({ secret: true }).extend({ secretHash: z.string().optional() });
export type AuthProxy = z.output<typeof storedProxy>;

export const signInMethods = defineSetting(
  'sign-in',
  z
    .object({
      passwords: z.boolean().default(true),
      providers: z.array(storedProvider).default([]),
      proxy: storedProxy.optional(),
    })
    .prefault({}),
);

function withHashedSecret({ secret, ...proxy }: z.output<typeof proxyFields>): AuthProxy {
  return { ...proxy, secretHash: secret && hashToken(secret) };
}

export async function syncFileSignIn(tx: Database, { passwords, oidc, proxy }: SignInMethods): Promise<void> {
  await signInMethods.write(tx, {
    passwords,
    providers: oidc.map(({ clientSecret, ...provider }) => ({
      ...provider,
      sealedSecret: clientSecret && seal(clientSecret),
    })),
    proxy: proxy && withHashedSecret(proxy),
  });
}

export async function assertPasswordsOn(): Promise<void> {
  if ((await signInMethods.read()).passwords) return;
  throw new Problem(
    403,
    'passwords are turned off; to use one, set passwords = true under [auth] in kogut.toml',
  );
}
