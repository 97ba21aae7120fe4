import { z } from 'zod';
import { SECOND } from '@/lib/platform/duration';
import { duration, line, word } from '@/lib/platform/fields';
import { unmaskUrl } from '../credentials';
import { refusalOfHost } from '../dial/guard';
import { MASK } from '../kind';
import { tlsFields } from '../tls-fields';
import { HEADER_NAME, httpAssertion, verbatim } from './assertion-fields';
import { readsBody } from './reads-body';
import { readTarget } from './target';

const PARTLY_MASKED = `has text added to a hidden value: replace all of ${MASK} or none of it`;

function faultOfTarget(typed: string): string | null {
  const url = readTarget(typed);
  if (!url) return 'must be a web address, such as https://api.acme.test/health';
  const refusal = refusalOfHost(url.hostname, { allowPrivate: true });
  if (refusal) return `is ${refusal}, to which kogut never connects`;
  return unmaskUrl(url.href, null).includes(MASK) ? PARTLY_MASKED : null;
}

const target = line(4000)
  .overwrite((typed) => readTarget(typed)?.href ?? typed)
  .max(4000, 'must be at most 4000 characters')
  .superRefine((typed, context) => {
    const message = typed && faultOfTarget(typed);
    if (message) context.addIssue({ code: 'custom', message });
  });

const headerValue = verbatim(8192)
  .trim()
  .regex(/^[\t\P{Cc}]*$/u, 'must be one line, without control characters')
  .refine((value) => value === MASK || !value.includes(MASK), PARTLY_MASKED);

const headers = z
  .record(z.string().trim(), headerValue)
  .refine((given) => Object.keys(given).length <= 50, 'must be at most 50')
  .superRefine((given, context) => {
    const seen = new Set<string>();
    for (const name of Object.keys(given)) {
      if (name.length > 200 || !HEADER_NAME.test(name)) {
        // Not quoted, since a whole header line pasted as the name holds its secret.
        context.addIssue({
          code: 'custom',
          message: 'must have names such as X-Api-Key: no spaces or colons',
        });
      } else if (seen.has(name.toLowerCase())) {
        context.addIssue({ code: 'custom', path: [name], message: 'is given twice' });
      }
      seen.add(name.toLowerCase());
    }
  });

const ownFields = z.strictObject({
  kind: z.literal('http'),
  target: target.meta({
    title: 'URL',
    description: 'A user and password in it are sent as basic authentication.',
    placeholder: 'https://api.acme.test/health',
  }),
  method: word(['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS'])
    .nullish()
    .meta({ title: 'Method', description: 'GET, or POST when there is a body.', placeholder: 'GET' }),
  expect: z.array(httpAssertion).max(50, 'must be at most 50').nullish().meta({
    title: 'Expect',
    description: 'All must hold. Unless one names a status, the status must be 2xx.',
  }),
  timeoutMs: duration(100, 120 * SECOND)
    .nullish()
    .meta({ title: 'Timeout', description: 'For the whole try, redirects included.', placeholder: '10s' }),
  headers: headers
    .nullish()
    .meta({ title: 'Headers', description: 'They do not follow a redirect to another origin.' }),
  body: verbatim(65536).nullish().meta({
    title: 'Body',
    description: 'Sent as JSON when it is JSON, unless a Content-Type header says otherwise.',
    widget: 'textarea',
  }),
  followRedirects: z.boolean().nullish().meta({
    title: 'Follow redirects',
    description: 'Up to 10. When off, a 3xx status counts as up.',
    default: true,
  }),
  ...tlsFields,
  ipFamily: z.literal([4, 6]).nullish().meta({
    title: 'IP version',
    description: 'Use only this version. Otherwise one that works is enough.',
    placeholder: 'either',
  }),
});

export const httpFields = ownFields.superRefine((fields, context) => {
  const refuse = (path: PropertyKey[], message: string) =>
    context.addIssue({ code: 'custom', path, message });
  if (fields.method === 'HEAD' && fields.expect?.some(readsBody)) {
    refuse(['method'], 'cannot be HEAD, which gets no body, while an assertion reads the body');
  }
  fields.expect?.forEach(({ finalUrl }, index) => {
    if (finalUrl != null && fields.followRedirects === false) {
      refuse(
        ['expect', index, 'finalUrl'],
        'needs redirects to be followed; assert the location header instead',
      );
    }
  });
  const host = readTarget(fields.target)?.hostname ?? '';
  const literalFamily = host.startsWith('[') ? 6 : /^[\d.]+$/.test(host) ? 4 : null;
  if (literalFamily && fields.ipFamily && literalFamily !== fields.ipFamily) {
    refuse(['ipFamily'], `cannot be ${fields.ipFamily}, since the URL has an IPv${literalFamily} address`);
  }
});
export type HttpFields = z.output<typeof httpFields>;
