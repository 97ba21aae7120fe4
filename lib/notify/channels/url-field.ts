import { line } from '@/lib/platform/fields';
import { refusalOfHost } from '@/lib/probes/dial/guard';
import { readTarget } from '@/lib/probes/http/target';

/** A receiver's address as people type it, stored in its normal form. */
export const urlField = line(2000).transform((typed, context) => {
  const url = readTarget(typed);
  // A private host is judged when sending, since only DNS can tell for most names.
  const refusal = url && refusalOfHost(url.hostname, { allowPrivate: true });
  if (url && !refusal) return url.href;
  context.addIssue(refusal ? `must not be ${refusal}` : 'must be an http or https URL');
  return typed;
});
