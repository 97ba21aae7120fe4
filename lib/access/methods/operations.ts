import { implement, type Operation } from '@/lib/platform/operations/operation';
import { browserOrigin } from '../oidc/origin';
import { getSignInMethods } from './contracts';
import { providerId } from './fields';
import { signInMethods } from './settings';

export const signInMethodOperations: Operation[] = [
  implement(getSignInMethods, async (_, { request }) => {
    const { passwords, providers, proxy } = await signInMethods.read();
    const origin = await browserOrigin(request);
    return {
      passwords,
      providers: providers.map((provider) => ({
        ...provider,
        callbackUrl: `${origin}/auth/callback/${providerId(provider.name)}`,
      })),
      proxy: proxy ? { ...proxy, secretHeader: proxy.secretHash ? proxy.secretHeader : null } : null,
    };
  }),
];
