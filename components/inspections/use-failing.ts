import { useLazyRead } from '@/components/data/use-read';
import { listInspectedServices } from '@/lib/health/inspections/contracts';
import { SECOND } from '@/lib/platform/duration';

/** New samples are not announced. */
export const REFRESH = { refetchInterval: 15 * SECOND };

/** The failing inspections of each service that has some, by its project and name. */
export function useFailingInspections() {
  const { data } = useLazyRead(listInspectedServices, { query: { minStatus: 'warning' } }, REFRESH);
  const keyOf = ({ project, name }: { project: string; name: string }) => `${project} ${name}`;
  const failing = new Map(data?.services.map((service) => [keyOf(service), service.failing]));
  return (service: Parameters<typeof keyOf>[0]) => failing.get(keyOf(service));
}
