import { useRead } from '@/components/data/use-read';
import { listHolds, listPastMaintenance } from '@/lib/holds/contracts';
import { MINUTE, SECOND } from '@/lib/platform/duration';
import type { RangeQuery } from '@/lib/platform/range';

// A window that opens or ends on time is not announced, so both reads ask again.

export function useHolds(service?: string) {
  return useRead(listHolds, service ? { query: { service } } : {}, { refetchInterval: 15 * SECOND }).data
    .holds;
}

export function usePastMaintenance(range: RangeQuery, service?: string) {
  const query = service ? { ...range, service } : range;
  return useRead(listPastMaintenance, { query }, { refetchInterval: MINUTE }).data.windows;
}
