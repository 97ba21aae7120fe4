import { quoted, type Described } from '@/lib/series/vet';
import { decodeLabels } from './decode';

/** Far past what a series may have, so that decoding a huge one ends early. */
const MOST_PAIRS = 1000;

/** The start of a refusal. */
export function metricOf(rawLabels: string): string {
  const name = decodeLabels(rawLabels, MOST_PAIRS).find(([label]) => label === '__name__')?.[1];
  return name ? `metric ${quoted(name)}` : 'a series without a metric name';
}

export function describeSeries(rawLabels: string): Described {
  const pairs = decodeLabels(rawLabels, MOST_PAIRS);
  const refuse = (cause: string) => ({ refused: `${metricOf(rawLabels)}: ${cause}` });
  if (pairs.length > MOST_PAIRS) return refuse(`it has over ${MOST_PAIRS} labels`);
  const names = new Set<string>();
  for (const [name] of pairs) {
    if (names.has(name)) return refuse(`the label ${quoted(name)} is given twice`);
    names.add(name);
  }
  return { labels: Object.fromEntries(pairs) };
}
