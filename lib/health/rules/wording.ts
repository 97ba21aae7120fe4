import { formatDuration } from '@/lib/platform/duration';
import type { Instance } from './contracts';
import type { RuleFields } from './fields';

type Labels = Instance['labels'];

const rounded = new Intl.NumberFormat('en-US', {
  maximumSignificantDigits: 4,
  maximumFractionDigits: 0,
  roundingPriority: 'morePrecision',
});

export function describeValue(value: string): string {
  return rounded.format(Number(value));
}

export function describeLabels(labels: Labels): string {
  return Object.entries(labels)
    .map(([name, value]) => `${name}=${JSON.stringify(value)}`)
    .join(', ');
}

const PLACEHOLDER = /\{\{\s*(?:\$value|\$labels\.([^\s{}|]+))\s*\}\}/g;

export function summaryFault(summary: string): string | undefined {
  if (summary.replace(PLACEHOLDER, '').includes('{{'))
    return 'can quote only {{ $value }} and {{ $labels.name }}';
}

/** `queue is backing up (mail)`. The values tell one instance from the next. */
export function titleOf(name: string, service: string | null, labels: Labels): string {
  const telling = [...new Set(Object.values(labels))].filter((value) => value.split('/').at(-1) !== service);
  return `${name}${telling.length > 0 ? ` (${telling.join(', ')})` : ''}`;
}

/** A longer one would bury the evidence, and is a click away. */
const LONGEST_QUOTED_QUERY = 80;

export function evidenceOf({ summary, promql, forMs }: RuleFields, { labels, value }: Instance): string {
  const filled = summary?.replace(PLACEHOLDER, (_, name?: string) => {
    if (name === undefined) return describeValue(value);
    return Object.hasOwn(labels, name) ? labels[name]! : '';
  });
  const series = describeLabels(labels);
  return [
    filled,
    `Value ${describeValue(value)}${series && ` at {${series}}`}`,
    promql.length <= LONGEST_QUOTED_QUERY &&
      `Rule: ${promql}${forMs > 0 ? ` for ${formatDuration(forMs)}` : ''}`,
  ]
    .filter(Boolean)
    .join(' · ');
}
