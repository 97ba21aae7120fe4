import { getSummary } from '@/lib/overview/contracts';
import { SECOND } from '@/lib/platform/duration';
import { useRead } from './use-read';

/** Polled, since neither a dead worker nor a dead network announces itself. */
export function useSummary() {
  const { data, error, dataUpdatedAt } = useRead(getSummary, {}, { refetchInterval: 10 * SECOND });
  return {
    ...data,
    outage: error && { error, lastHeardAt: dataUpdatedAt },
    stale: error !== null || !data.workerRunning,
  };
}
