import { mergeSamples } from '@/lib/series/samples';
import type { Labels } from '@/lib/series/schema';
import type { StoredSeries } from '../source';

export const identityOf = (labels: Labels) =>
  JSON.stringify(Object.entries(labels).sort(([a], [b]) => (a < b ? -1 : 1)));

/** A series that is sent both to kogut and to its metrics source is one series, or sums would count it twice. */
export function* mergeSeries(own: Iterable<StoredSeries>, remote: Iterable<StoredSeries>) {
  const others = new Map(Array.from(remote, (series) => [identityOf(series.labels), series]));
  for (const series of own) {
    const identity = identityOf(series.labels);
    const twin = others.get(identity);
    others.delete(identity);
    yield twin ? { ...series, ...mergeSamples([twin, series]) } : series;
  }
  yield* others.values();
}
