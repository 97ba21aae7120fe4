import { z } from 'zod';
import { line } from '@/lib/platform/fields';
import { allowPrivate, optionalSecret, serverUrl } from '../fields';

export const ntfyFields = z.strictObject({
  kind: z.literal('ntfy').meta({
    title: 'ntfy',
    description:
      'Subscribe to a topic in the ntfy app and give its URL. On a public server, pick a name that is hard to guess.',
  }),
  url: serverUrl
    .refine((href) => /\/\/.+\/[\w-]{1,64}\/?$/.test(href), 'must end in a topic of letters, digits, - and _')
    .meta({ title: 'Topic URL', placeholder: 'https://ntfy.acme.test/ops' }),
  secret: optionalSecret.meta({
    title: 'Access token',
    widget: 'password',
    description: 'For a protected topic. With a user name, the password.',
    prominent: true,
  }),
  username: line(200).nullish().meta({ title: 'User name' }),
  allowPrivate,
});
export type NtfyFields = z.output<typeof ntfyFields>;
