import { z } from 'zod';
import { text } from '@/lib/platform/fields';
import {
  comparisonFields,
  degradedField,
  expectField,
  refuseOddComparison,
  responseTimeField,
} from '../assertion-fields';
import { MASK } from '../kind';
import {
  faultOfHost,
  ipFamilyField,
  PARTLY_MASKED,
  refuseOtherFamily,
  targetField,
  timeoutField,
} from '../target-fields';
import { tlsFields } from '../tls-fields';
import { readConnection, writeConnection } from './target';

const target = targetField(
  (typed) => {
    const connection = readConnection(typed);
    return typeof connection === 'string' ? null : writeConnection(connection);
  },
  (typed) => {
    const connection = readConnection(typed);
    if (typeof connection === 'string') return connection;
    const { host, password } = connection;
    return faultOfHost(host) ?? (password !== MASK && password.includes(MASK) ? PARTLY_MASKED : null);
  },
);

const description = 'The first column of the first row.';
const postgresAssertion = z
  .strictObject({
    equals: comparisonFields.equals.meta({ title: 'Value equals', description }),
    above: comparisonFields.above.meta({ title: 'Value is above', description }),
    below: comparisonFields.below.meta({ title: 'Value is below', description }),
    responseTimeBelowMs: responseTimeField('Connecting, signing in and the query.', '500ms'),
    degraded: degradedField,
  })
  .superRefine(refuseOddComparison);

const ownFields = z.strictObject({
  kind: z.literal('postgres'),
  target: target.meta({
    title: 'Connection URL',
    description: 'With ?sslmode=require or verify-full to insist on TLS.',
    placeholder: 'postgres://monitor:password@db.acme.test/app',
  }),
  query: text(10_000).nullish().meta({
    title: 'Query',
    description: 'One statement. It runs in a read-only transaction.',
    placeholder: 'select 1',
    widget: 'textarea',
  }),
  expect: expectField(postgresAssertion),
  timeoutMs: timeoutField(),
  verifyTls: z.boolean().nullish().meta({
    title: 'Insist on a verified certificate',
    description: 'The same as sslmode=verify-full. A private CA implies it.',
  }),
  ca: tlsFields.ca,
  ipFamily: ipFamilyField,
});

export const postgresFields = ownFields.superRefine(({ target, verifyTls, ca, ipFamily }, context) => {
  const connection = readConnection(target);
  if (typeof connection === 'string') return;
  const { host, sslmode } = connection;
  const refuse = (field: string) =>
    context.addIssue({ code: 'custom', path: [field], message: `contradicts sslmode=${sslmode} in the URL` });
  if (sslmode === 'disable' && ca) refuse('ca');
  if (verifyTls ? sslmode === 'disable' : verifyTls === false && sslmode.startsWith('verify'))
    refuse('verifyTls');
  refuseOtherFamily(host, ipFamily, context);
});
export type PostgresFields = z.output<typeof postgresFields>;
