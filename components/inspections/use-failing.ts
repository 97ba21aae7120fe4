import { useLazyRead } from '@/components/data/use-read';
import { listInspectedServices } from '@/lib/health/inspections/contracts';
import { SECOND } from '@/lib/platform/duration';

/** New samples are not announced. */
export const REFRESH = { refetchInterval: 15 * SECOND };

/** The failing inspections of each service that has some, by its name. */
export function useFailingInspections() {
  const { data } = useLazyRead(listInspectedServices, { query: { minStatus: 'warning' } }, REFRESH);
  return new Map(data?.services.map(({ name, failing }) => [name, failing]));
}
