import { z } from 'zod';
import { now } from '@/lib/platform/clock';
import { DAY, HOUR, SECOND } from '@/lib/platform/duration';
import type { Selection } from '../source';
import { askSource, type Asker } from './ask';
import { labelSet, writeSelector } from './selector';
import type { MetricsSource } from './stored';

// Go writes an empty list as null.
const texts = z
  .array(z.string())
  .nullable()
  .transform((list) => list ?? []);
const text = z.string().default('');
const metadata = z.record(z.string(), z.array(z.object({ type: text, unit: text, help: text })));

/** A list without a start covers the last day, since all of time is slow or refused there. */
function parametersOf({ matchers, range }: Selection) {
  const end = Math.min(range.to, now() + HOUR);
  const start = range.from > 0 ? Math.min(range.from, end) : Math.max(0, end - HOUR - DAY);
  return {
    ...(matchers.length > 0 && { 'match[]': writeSelector(matchers) }),
    start: String(start / SECOND),
    end: String(end / SECOND),
  };
}

export function fetchLabelSets(source: MetricsSource, selection: Selection, asker: Asker) {
  const parameters = { ...parametersOf(selection), 'match[]': writeSelector(selection.matchers) };
  return askSource(source, 'series', parameters, z.array(labelSet), asker);
}

export function fetchLabelNames(source: MetricsSource, selection: Selection, asker: Asker) {
  return askSource(source, 'labels', parametersOf(selection), texts, asker);
}

export async function fetchLabelValues(
  source: MetricsSource,
  selection: Selection,
  name: string,
  asker: Asker,
) {
  // Only a plain name may become part of a path.
  if (/^\w+$/.test(name))
    return askSource(source, `label/${name}/values`, parametersOf(selection), texts, asker);
  const matchers = [...selection.matchers, { name, operator: '!=' as const, value: '' }];
  const sets = await fetchLabelSets(source, { ...selection, matchers }, asker);
  return sets.flatMap((labels) => labels[name] ?? []);
}

export function fetchMetricNames(source: MetricsSource, asker: Asker) {
  return fetchLabelValues(source, { matchers: [], range: { from: 0, to: Infinity } }, '__name__', asker);
}

export async function fetchDescriptions(source: MetricsSource, asker: Asker) {
  const all = Object.entries(await askSource(source, 'metadata', {}, metadata, asker));
  return all.flatMap(([name, [first]]) => (first ? [[name, first] as [string, typeof first]] : []));
}
