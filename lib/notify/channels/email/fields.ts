import { z } from 'zod';
import { line, word } from '@/lib/platform/fields';
import { refusalOfHost } from '@/lib/probes/dial/guard';
import { tlsFields } from '@/lib/probes/tls-fields';
import { allowPrivate, optionalSecret } from '../fields';
import { readMailbox, readServer } from './address';

const mailbox = line(320).refine(readMailbox, 'must be an address, such as ops@acme.test');

const server = line(300).superRefine((typed, context) => {
  const host = readServer(typed)?.host;
  const refusal = host && refusalOfHost(host, { allowPrivate: true });
  if (!host) context.addIssue('must be a host and a port, such as smtp.acme.test:587');
  if (refusal) context.addIssue(`must not be ${refusal}`);
});

/** People write several addresses in one text, too. */
function separated(given: string[]): unknown {
  const items: unknown[] = [given].flat();
  return items.flatMap((item) =>
    typeof item === 'string' ? (item.match(/("[^"]*"|[^,;])+/g) ?? []).filter((part) => part.trim()) : item,
  );
}

export const emailFields = z
  .strictObject({
    kind: z.literal('email').meta({
      title: 'Email',
      description:
        "Use your mail provider's SMTP settings. Many want an app password instead of the account's own.",
    }),
    to: z
      .preprocess(
        (given: string[] | undefined) => given && separated(given),
        z.array(mailbox).min(1, 'must have an address').max(50, 'must have at most 50 addresses'),
      )
      .meta({ title: 'To', placeholder: 'ops@acme.test' }),
    from: mailbox.meta({ title: 'From', placeholder: 'kogut <kogut@acme.test>' }),
    smtp: server.meta({ title: 'SMTP server', placeholder: 'smtp.acme.test:587' }),
    username: line(320).nullish().meta({ title: 'User name', prominent: true }),
    secret: optionalSecret.meta({ title: 'Password', widget: 'password', prominent: true }),
    allowPrivate,
    tls: word(['starttls', 'implicit', 'none']).nullish().meta({
      title: 'Encryption',
      placeholder: 'By port',
      description: 'Port 465 is implicit, others STARTTLS.',
    }),
    ca: tlsFields.ca.meta({
      ...tlsFields.ca.meta(),
      description: 'Trusted for this server, besides the public authorities.',
    }),
  })
  .refine(({ tls, username }) => tls !== 'none' || !username, {
    path: ['tls'],
    error: 'must not be none with a user name, since the password would travel in the clear',
  })
  .overwrite((fields) => (fields.username ? fields : { ...fields, secret: undefined }));
export type EmailFields = z.output<typeof emailFields>;
