import { z } from 'zod';
import { allowPrivate, serverUrl, token } from '../fields';

export const gotifyFields = z.strictObject({
  kind: z.literal('gotify').meta({
    title: 'Gotify',
    description: 'Under Apps on your Gotify server, create an application and copy its token.',
  }),
  url: serverUrl.meta({ title: 'Server URL', placeholder: 'https://gotify.acme.test' }),
  secret: token.meta({ title: 'Application token', widget: 'password' }),
  allowPrivate,
});
export type GotifyFields = z.output<typeof gotifyFields>;
