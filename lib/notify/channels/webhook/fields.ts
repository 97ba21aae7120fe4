import { z } from 'zod';
import { line } from '@/lib/platform/fields';

export const webhookFields = z.strictObject({
  kind: z.literal('webhook'),
  url: line(2000).meta({ title: 'URL', placeholder: 'https://hooks.acme.test/kogut' }),
  secret: z.string().max(500).nullish().meta({ title: 'Signing secret', widget: 'password' }),
  allowPrivate: z.boolean().nullish().meta({ title: 'Allow a private address', prominent: true }),
});
