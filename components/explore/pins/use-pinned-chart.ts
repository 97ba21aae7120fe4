import { useQuery } from '@tanstack/react-query';
import { call } from '@/components/data/call';
import { useViewer } from '@/components/data/viewer';
import type { RangeQuery } from '@/lib/platform/range';
import { chartQuery } from '@/lib/promql/contracts';

const MOST_SERIES = 10;

// A browser keeps six connections to a host, which slow queries must not all take.
const AT_ONCE = 2;
const running = new Set<Promise<unknown>>();

async function inTurn<T>(work: () => Promise<T>): Promise<T> {
  while (running.size >= AT_ONCE) await Promise.race(running);
  const result = work();
  const ended: Promise<unknown> = result.catch(() => null).then(() => running.delete(ended));
  running.add(ended);
  return result;
}

/** Read in the browser, apart from the rest of the page, which never waits for it. */
export function usePinnedChart(query: string, range: RangeQuery) {
  const project = useViewer()?.project;
  const input = { query: { ...range, query, limit: MOST_SERIES } };
  return useQuery({
    queryKey: ['pinnedChart', project, input],
    queryFn: ({ signal }) => inTurn(() => call(chartQuery, input, { project, signal })),
    // Writes wait for every other read to refresh.
    staleTime: 'static',
    gcTime: 0,
    retry: false,
  });
}
