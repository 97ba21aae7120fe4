import { looksLikeToken } from '../credentials';
import { MASK } from '../kind';
import type { HttpAssertion } from './assertion-fields';
import type { HttpFields } from './fields';
import { redact } from './redact';
import { comparesCredential } from './secrets';

const MOST_QUOTED = 60;

/** Text in quotes, short, and with control characters escaped. */
export function quote(text: string, fields: HttpFields): string {
  const safe = redact(text, fields);
  return JSON.stringify(safe.length > MOST_QUOTED ? `${safe.slice(0, MOST_QUOTED)}…` : safe);
}

function withoutTokens(url: string): string {
  return url
    .replace(/[?#].*/s, '?…')
    .replace(/[^/]+/g, (part) => (part.includes('@') || looksLikeToken(part) ? MASK : part));
}

function show(value: unknown, assertion: HttpAssertion, fields: HttpFields): string {
  if (typeof value === 'string') {
    if (comparesCredential(assertion)) return MASK;
    // A location or a link may carry a one-time code.
    const isUrl = /^(https?:\/)?\//i.test(value);
    return quote(isUrl ? withoutTokens(value) : value, fields);
  }
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

function asNumber(value: unknown): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && value.trim() !== '' ? Number(value) : NaN;
}

/** Why a JSON field or a header does not meet an assertion, or null when it does. */
export function compareValue(subject: string, seen: unknown, assertion: HttpAssertion, fields: HttpFields) {
  const { equals, above, below } = assertion;
  let wanted: string;
  if (equals != null && seen !== equals) wanted = `be ${show(equals, assertion, fields)}`;
  else if (above != null && !(asNumber(seen) > above)) wanted = `be above ${above}`;
  else if (below != null && !(asNumber(seen) < below)) wanted = `be below ${below}`;
  else if (seen === undefined) wanted = 'be present';
  else return null;
  const found = seen === undefined ? 'but it is missing' : `got ${show(seen, assertion, fields)}`;
  return `Expected ${subject} to ${wanted}, ${found}`;
}
