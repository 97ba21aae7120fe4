import { z } from 'zod';
import { line } from '@/lib/platform/fields';
import {
  comparisonFields,
  degradedField,
  phraseField,
  refuseOddComparison,
  responseTimeField,
} from '../assertion-fields';
import { parseJsonPath } from './json-path';
import { parseStatusPattern } from './status-pattern';
import { readTarget } from './target';

export const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

const STATUS_HELP = 'must be a status such as 200, 2xx or 200-299, or a list of those';
const appliesTo = ['json', 'header'];

const conditions = z.strictObject({
  status: z
    .union([line(100), z.int()], STATUS_HELP)
    .refine((pattern) => parseStatusPattern(pattern) !== null, STATUS_HELP)
    .nullish()
    .meta({ title: 'Status', description: '200, 2xx, 200-299, or a list: 2xx, 401.', placeholder: '2xx' }),
  bodyContains: phraseField.meta({ title: 'Body contains', description: 'Exact text; letter case matters.' }),
  bodyNotContains: phraseField.meta({
    title: 'Body does not contain',
    description: 'Exact text; letter case matters.',
  }),
  json: line(500)
    .refine((path) => parseJsonPath(path) !== null, 'must be a path such as db.ok or items[0].id')
    .nullish()
    .meta({
      title: 'JSON field',
      description: 'A path such as items[0].id. With nothing to compare, the field must exist.',
      placeholder: 'db.ok',
    }),
  header: line(200).regex(HEADER_NAME, 'must be a header name, such as content-type').nullish().meta({
    title: 'Header',
    description: 'A response header. With nothing to compare, it must be present.',
    placeholder: 'content-type',
  }),
  equals: comparisonFields.equals.meta({
    title: 'Equals',
    description: 'The exact value. In JSON, "1" is not 1.',
    appliesTo,
  }),
  above: comparisonFields.above.meta({
    title: 'Above',
    description: 'The value must be a greater number.',
    appliesTo,
  }),
  below: comparisonFields.below.meta({
    title: 'Below',
    description: 'The value must be a smaller number.',
    appliesTo,
  }),
  finalUrl: line(2000)
    .overwrite((typed) => readTarget(typed)?.href ?? typed)
    .max(2000, 'must be at most 2000 characters')
    .refine((typed) => readTarget(typed) !== null, 'must be a web address, such as https://id.acme.test/')
    .nullish()
    .meta({
      title: 'Ends at URL',
      description: 'Redirects must end at this address or below it.',
      placeholder: 'https://id.acme.test/',
    }),
  responseTimeBelowMs: responseTimeField(
    'From the DNS lookup to the last byte, redirects included.',
    '800ms',
  ),
  degraded: degradedField,
});

export const httpAssertion = conditions.superRefine((assertion, context) => {
  const refuse = (field: string, message: string) =>
    context.addIssue({ code: 'custom', path: [field], message });
  const { json, header, bodyContains, bodyNotContains } = assertion;
  const compared = (['equals', 'above', 'below'] as const).filter((field) => assertion[field] != null);
  if (json == null && header == null) {
    for (const field of compared) refuse(field, 'needs a JSON field or a header to compare');
  }
  if (json != null && header != null && compared.length > 0) {
    refuse('header', 'needs an assertion of its own, since this one compares a JSON field');
  }
  refuseOddComparison(assertion, context);
  if (bodyNotContains && bodyContains?.includes(bodyNotContains)) {
    refuse('bodyNotContains', 'is part of the text that the body must contain');
  }
});
export type HttpAssertion = z.output<typeof httpAssertion>;
