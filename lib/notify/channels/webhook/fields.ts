import { z } from 'zod';
import { allowPrivate, urlField } from '../fields';

export const ENCODED_SECRET_PREFIX = 'whsec_';

function isUsable(secret: string): boolean {
  const encoded = secret.slice(ENCODED_SECRET_PREFIX.length);
  return !secret.startsWith(ENCODED_SECRET_PREFIX) || /^[\w+/-]{2,}={0,2}$/.test(encoded);
}

export const webhookFields = z.strictObject({
  kind: z
    .literal('webhook')
    .meta({ title: 'Webhook', description: 'Posts each event as JSON to a program of yours.' }),
  url: urlField.meta({ title: 'URL', placeholder: 'https://hooks.acme.test/kogut' }),
  secret: z
    .string()
    .trim()
    .max(500, 'must be at most 500 characters')
    .refine(isUsable, `must be base64 after ${ENCODED_SECRET_PREFIX}`)
    .nullish()
    .meta({
      title: 'Signing secret',
      widget: 'password',
      description: 'Signs messages as Standard Webhooks',
    }),
  allowPrivate,
});
export type WebhookFields = z.output<typeof webhookFields>;
