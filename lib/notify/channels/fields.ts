import { z } from 'zod';
import { line } from '@/lib/platform/fields';
import { refusalOfHost } from '@/lib/probes/dial/guard';
import { parseUrl, readTarget } from '@/lib/probes/http/target';

/** A receiver's address as people type it, stored in its normal form. */
export const urlField = line(2000).transform((typed, context) => {
  const url = readTarget(typed);
  // A private host is judged when sending, since only DNS can tell for most names.
  const refusal = url && refusalOfHost(url.hostname, { allowPrivate: true });
  if (url && !refusal) return url.href;
  context.addIssue(refusal ? `must not be ${refusal}` : 'must be an http or https URL');
  return typed;
});

/** For a URL that is shown again, and so must hold no credentials. */
export const serverUrl = urlField.refine((href) => {
  const url = parseUrl(href);
  return !(url?.username || url?.password || url?.search);
}, 'must have no user, password or query; the secret has a field of its own');

export const secretUrl = (placeholder: string) =>
  urlField.meta({ title: 'Webhook URL', widget: 'password', placeholder });

export const token = line(500).regex(/^[!-~]*$/, 'must be a token, without spaces');

/** Empty text removes it. */
export const optionalSecret = z
  .string()
  .max(500, 'must be at most 500 characters')
  // A pasted secret often ends in a line break.
  .trim()
  .regex(/^[^\p{Cc}\p{Surrogate}]*$/u, 'must be one line, without control characters')
  .nullish();

export const allowPrivate = z.boolean().nullish().meta({
  title: 'Allow a private address',
  description: 'For a receiver on this machine or your own network',
  prominent: true,
});
