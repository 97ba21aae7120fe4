import { z } from 'zod';
import { matchesValue, type Matcher } from '@/lib/series/matcher';

export const labelSet = z.record(z.string(), z.string());

const ANY_METRIC: Matcher = { name: '__name__', operator: '=~', value: '.+' };

export function writeSelector(matchers: Matcher[]): string {
  // Prometheus refuses a selector that a series without labels would match.
  const all = matchers.every((matcher) => matchesValue(matcher, '')) ? [ANY_METRIC, ...matchers] : matchers;
  const written = all.map(
    ({ name, operator, value }) =>
      (/^[a-z_]\w*$/i.test(name) ? name : JSON.stringify(name)) + operator + JSON.stringify(value),
  );
  return `{${written.join(',')}}`;
}
