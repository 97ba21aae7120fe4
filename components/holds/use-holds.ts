import { useRead } from '@/components/data/use-read';
import { listHolds, listPastMaintenance } from '@/lib/holds/contracts';
import { MINUTE, SECOND } from '@/lib/platform/duration';
import type { RangeQuery } from '@/lib/platform/range';
import { queryOf } from './subject';

// A window that opens or ends on time is not announced, so both reads ask again.

export function useHolds(service?: string, host?: string) {
  const query = queryOf({ service, host });
  return useRead(listHolds, query ? { query } : {}, { refetchInterval: 15 * SECOND }).data.holds;
}

export function usePastMaintenance(range: RangeQuery, service?: string, host?: string) {
  const query = { ...range, ...queryOf({ service, host }) };
  return useRead(listPastMaintenance, { query }, { refetchInterval: MINUTE }).data.windows;
}
