import { z } from 'zod';
import { MINUTE, SECOND } from '@/lib/platform/duration';
import { duration, line, word } from '@/lib/platform/fields';

export const httpAssertion = z.strictObject({
  status: z
    .union([line(100), z.int()])
    .nullish()
    .meta({ title: 'Status', placeholder: '2xx' }),
  bodyContains: z.string().min(1).max(1000).nullish().meta({ title: 'Body contains' }),
  bodyNotContains: z.string().min(1).max(1000).nullish().meta({ title: 'Body does not contain' }),
  json: line(500).nullish().meta({ title: 'JSON field', placeholder: 'db.ok' }),
  header: line(200).nullish().meta({ title: 'Header', placeholder: 'content-type' }),
  equals: z
    .union([z.string().max(1000), z.number(), z.boolean()])
    .nullish()
    .meta({ title: 'Equals' }),
  above: z.number().nullish().meta({ title: 'Above' }),
  below: z.number().nullish().meta({ title: 'Below' }),
  finalUrl: line(2000).nullish().meta({ title: 'Ends at URL', placeholder: 'https://id.acme.test/' }),
  responseTimeBelowMs: duration(1, 5 * MINUTE)
    .nullish()
    .meta({ title: 'Responds within', placeholder: '800ms' }),
  degraded: z.boolean().nullish().meta({ title: 'Degraded, not down' }),
});

export const httpFields = z.strictObject({
  kind: z.literal('http'),
  target: line(4000).meta({ title: 'URL', placeholder: 'https://api.acme.test/health' }),
  method: word(['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS'])
    .nullish()
    .meta({ title: 'Method', placeholder: 'GET' }),
  expect: z.array(httpAssertion).max(50).nullish().meta({ title: 'Expect' }),
  timeoutMs: duration(100, 120 * SECOND)
    .nullish()
    .meta({ title: 'Timeout', placeholder: '10s' }),
  headers: z.record(z.string(), z.string()).nullish().meta({ title: 'Headers' }),
  body: z.string().max(65536).nullish().meta({ title: 'Body', widget: 'textarea' }),
  followRedirects: z.boolean().nullish().meta({ title: 'Follow redirects', default: true }),
  verifyTls: z.boolean().nullish().meta({ title: 'Verify the certificate', default: true }),
  ca: z.string().max(65536).nullish().meta({ title: 'Private CA (PEM)', widget: 'textarea' }),
  ipFamily: z.literal([4, 6]).nullish().meta({ title: 'IP version', placeholder: 'either' }),
});
export type HttpFields = z.output<typeof httpFields>;
