import { NAMED_RANGES, type RangeQuery } from '@/lib/platform/range';
import { DAY } from '@/lib/platform/duration';

/** Longer over a long range, or the steps would skip most of the samples. */
function windowFor({ range, from = 0, to = 0 }: RangeQuery): string {
  const span = range ? NAMED_RANGES[range] : to - from;
  return span <= DAY ? '5m' : span <= 7 * DAY ? '1h' : span <= 31 * DAY ? '6h' : '2d';
}

/** What one most likely wants of a metric: a counter's rate, a histogram's p95, a gauge as it is. */
export function startingQuery(
  { name, type }: { name: string; type: string | null },
  range: RangeQuery,
): string {
  const selector = /^[a-z_:][\w:]*$/i.test(name) ? name : `{${JSON.stringify(name)}}`;
  const rate = `rate(${selector}[${windowFor(range)}])`;
  if (type === 'gauge') return selector;
  if (name.endsWith('_bucket')) return `histogram_quantile(0.95, sum by (le) (${rate}))`;
  return type === 'counter' || /_(total|sum|count)$/.test(name) ? rate : selector;
}
