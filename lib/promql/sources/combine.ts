import { entryOf } from '@/lib/platform/storage/entry';
import type { ReadBudget } from '../budget';
import { summarize } from '../coarse/summarize';
import type { Selection, Source, StoredSeries } from '../source';
import type { Finding } from './provider';
import { askProviders } from './providers';

function* chain(parts: Iterable<StoredSeries>[]) {
  for (const part of parts) yield* part;
}

/** Everything that one query can see. */
export function sourceOf(projectIds: string[], budget: ReadBudget): Source {
  const findings = new Map<string, Promise<Finding[]>>();
  let previous: Promise<unknown> = Promise.resolve();

  /** In turn, so that a query with many selectors still takes one connection. */
  function withFindings<T>(
    { matchers, range }: Selection,
    use: (found: Finding[]) => Promise<T>,
  ): Promise<T> {
    const find = () =>
      askProviders(projectIds, (provider, projectId) =>
        provider.find(projectId, { matchers, range }, budget),
      );
    const turn = previous.then(async () => {
      budget.signal.throwIfAborted();
      return use(await entryOf(findings, JSON.stringify([matchers, range]), find));
    });
    previous = turn;
    return turn;
  }

  return {
    summarize: (reading) =>
      withFindings(reading, (found) =>
        summarize(
          reading,
          found.flatMap(({ series }) => series),
          budget,
        ),
      ),
    select: (selection) =>
      withFindings(selection, async (found) => {
        const series: Iterable<StoredSeries>[] = [];
        for (const finding of found) if (finding.series.length > 0) series.push(await finding.read());
        return chain(series);
      }),
  };
}
