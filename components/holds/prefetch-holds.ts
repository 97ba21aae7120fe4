import { prefetch } from '@/components/data/prefetch';
import { listHolds, listPastMaintenance } from '@/lib/holds/contracts';
import type { RangeQuery } from '@/lib/platform/range';

/** What `useHolds` and `usePastMaintenance` read. */
export function prefetchHolds(range: RangeQuery, service?: string) {
  return Promise.all([
    prefetch(listHolds, service ? { query: { service } } : {}),
    prefetch(listPastMaintenance, { query: service ? { ...range, service } : range }),
  ]);
}
