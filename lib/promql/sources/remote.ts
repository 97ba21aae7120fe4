import type { Matcher } from '@/lib/series/matcher';
import { SourceError, type Asker } from '../remote/ask';
import {
  fetchDescriptions,
  fetchLabelNames,
  fetchLabelSets,
  fetchLabelValues,
  fetchMetricNames,
} from '../remote/fetch-lists';
import { fetchSamples } from '../remote/fetch-samples';
import { findMetricsSource, type MetricsSource } from '../remote/stored';
import { NOTHING, type Provider } from './provider';

/** What kogut measures itself never waits for the source, nor fails with it. */
const OWN_METRIC =
  /^kogut_(check_(up|duration_seconds|value)$|page_views_total$|(requests?|postgres|host|container|unit)_)/;

const namesOwnMetric = (matchers: Matcher[]) =>
  matchers.some(
    ({ name, operator, value }) => name === '__name__' && operator === '=' && OWN_METRIC.test(value),
  );

/** Empty without a source, and when it fails and the asker can do without it. */
async function fromSource<Item>(
  projectId: string,
  matchers: Matcher[],
  asker: Asker,
  fetch: (source: MetricsSource) => Promise<Item[]>,
): Promise<Item[]> {
  const source = !namesOwnMetric(matchers) && (await findMetricsSource(projectId));
  if (!source) return [];
  return fetch(source).catch((error: unknown) => {
    if (!(error instanceof SourceError)) throw error;
    asker.miss(error.message);
    return [];
  });
}

/** A project's metrics source, for lists. It reads no samples. */
export const remoteLists: Provider = {
  async find(projectId, selection, budget) {
    const sets = await fromSource(projectId, selection.matchers, budget, (source) =>
      fetchLabelSets(source, selection, budget),
    );
    return { ...NOTHING, series: sets.map((labels) => ({ labels })) };
  },
  describe(projectId) {
    // Many sources keep no metadata, and a list is whole without it.
    const asker = { signal: new AbortController().signal, miss: () => {} };
    return fromSource(projectId, [], asker, (source) => fetchDescriptions(source, asker));
  },
  labelNames: (projectId, selection, budget) =>
    fromSource(projectId, selection.matchers, budget, (source) => fetchLabelNames(source, selection, budget)),
  labelValues: (projectId, selection, name, budget) =>
    fromSource(projectId, selection.matchers, budget, (source) =>
      fetchLabelValues(source, selection, name, budget),
    ),
  async countSeries(projectId, _range, budget) {
    const names = await fromSource(projectId, [], budget, (source) => fetchMetricNames(source, budget));
    return names.map((name) => ({ name, series: 0 }));
  },
};

/** The same for queries, where one request both finds and reads. */
export const remoteSamples: Provider = {
  ...remoteLists,
  async find(projectId, selection, budget) {
    const series = await fromSource(projectId, selection.matchers, budget, (source) =>
      fetchSamples(source, selection, budget),
    );
    return { series, remote: true, read: () => Promise.resolve(series) };
  },
};
