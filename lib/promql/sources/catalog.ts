import type { TimeRange } from '@/lib/platform/range';
import type { Labels } from '@/lib/series/schema';
import type { ReadBudget } from '../budget';
import type { Selection } from '../source';
import type { Description, Provider } from './provider';
import { askProviders } from './providers';

/** What all providers list, with repeats. `quickly` may spare one the reading of each series' labels. */
async function gather<Item>(
  projectIds: string[],
  selection: Selection,
  budget: ReadBudget,
  itemsOf: (labels: Labels) => Item[],
  quickly?: (provider: Provider, projectId: string) => Promise<Item[]> | undefined,
): Promise<Item[]> {
  const lists = await askProviders(projectIds, async (provider, projectId) => {
    budget.signal.throwIfAborted();
    return (
      quickly?.(provider, projectId) ??
      (await provider.find(projectId, selection, budget)).series.flatMap(({ labels }) => itemsOf(labels))
    );
  });
  return lists.flat();
}

export function findLabelSets(projectIds: string[], selection: Selection, budget: ReadBudget) {
  return gather(projectIds, selection, budget, (labels) => [labels]);
}

export function findLabelNames(projectIds: string[], selection: Selection, budget: ReadBudget) {
  return gather(projectIds, selection, budget, Object.keys, (provider, projectId) =>
    provider.labelNames?.(projectId, selection, budget),
  );
}

export function findLabelValues(
  projectIds: string[],
  name: string,
  selection: Selection,
  budget: ReadBudget,
) {
  const valuesOf = (labels: Labels) => (Object.hasOwn(labels, name) ? [labels[name]!] : []);
  return gather(projectIds, selection, budget, valuesOf, (provider, projectId) =>
    provider.labelValues?.(projectId, selection, name, budget),
  );
}

/** How many series each metric has in kogut: none, if it is only in the metrics source. */
export async function countSeries(projectIds: string[], range: TimeRange, budget: ReadBudget) {
  const countOne = (labels: Labels) => [{ name: labels.__name__!, series: 1 }];
  const parts = await gather(projectIds, { matchers: [], range }, budget, countOne, (provider, projectId) =>
    provider.countSeries?.(projectId, range, budget),
  );
  const counts = new Map<string, number>();
  for (const { name, series } of parts) counts.set(name, (counts.get(name) ?? 0) + series);
  return counts;
}

export async function describeMetrics(projectIds: string[]): Promise<Map<string, Description>> {
  const lists = await askProviders(projectIds, (provider, projectId) => provider.describe(projectId));
  return new Map(lists.flatMap((list) => [...list]));
}
