import { prefetch } from '@/components/data/prefetch';
import { listHolds, listPastMaintenance } from '@/lib/holds/contracts';
import type { RangeQuery } from '@/lib/platform/range';
import { queryOf } from './subject';

/** What `useHolds` and `usePastMaintenance` read. */
export function prefetchHolds(range: RangeQuery, service?: string, host?: string) {
  const query = queryOf({ service, host });
  return Promise.all([
    prefetch(listHolds, query ? { query } : {}),
    prefetch(listPastMaintenance, { query: { ...range, ...query } }),
  ]);
}
