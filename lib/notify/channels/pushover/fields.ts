import { z } from 'zod';
import { token } from '../fields';

export const pushoverFields = z.strictObject({
  kind: z.literal('pushover').meta({
    title: 'Pushover',
    description: 'Your user key is on the Pushover dashboard. Create an application there to get a token.',
  }),
  secret: token.meta({ title: 'Application token', widget: 'password' }),
  user: token.meta({ title: 'User or group key' }),
  emergency: z.boolean().nullish().meta({
    title: 'Repeat critical alerts',
    description: 'Every minute for up to three hours, until acknowledged in Pushover',
    prominent: true,
  }),
});
export type PushoverFields = z.output<typeof pushoverFields>;
