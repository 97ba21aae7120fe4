import type { PageProps } from '@/components/data/page-query';
import { prefetch, Prefetched } from '@/components/data/prefetch';
import { FleetScreen } from '@/components/hosts/fleet/fleet-screen';
import { fleetViewOf } from '@/components/hosts/fleet/view';
import { listHosts } from '@/lib/hosts/contracts';

export default async function FleetPage({ searchParams }: PageProps) {
  const view = fleetViewOf(await searchParams);
  return (
    <Prefetched reads={[await prefetch(listHosts, { query: view })]}>
      <FleetScreen view={view} />
    </Prefetched>
  );
}
