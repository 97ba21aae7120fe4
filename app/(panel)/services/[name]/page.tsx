import { listOf, rangeOf, type PageProps } from '@/components/data/page-query';
import { nameInPath } from '@/components/data/paths';
import { prefetch, Prefetched } from '@/components/data/prefetch';
import { busiestEndpoints } from '@/components/explore/traces/selection';
import { prefetchHolds } from '@/components/holds/prefetch-holds';
import { worstHosts } from '@/components/hosts/fleet/view';
import { ServiceScreen } from '@/components/services/service-screen';
import { listSites } from '@/lib/analytics/sites/contracts';
import { getNeighbours } from '@/lib/health/map/contracts';
import { listHosts } from '@/lib/hosts/contracts';
import { getService } from '@/lib/overview/contracts';
import { listPins } from '@/lib/promql/pins/contracts';
import { summarizeTraces } from '@/lib/traces/contracts';

export default async function ServicePage({ params, searchParams }: PageProps<{ name: string }>) {
  const name = nameInPath((await params).name);
  const search = await searchParams;
  const [range, list] = [rangeOf(search), listOf(search)];
  const service = await prefetch(getService, { params: { name }, query: { ...range, ...list } });
  const [holds, ...reads] = await Promise.all([
    prefetchHolds(range, name),
    prefetch(listHosts, worstHosts(service.data.name)),
    prefetch(listSites, {}),
    prefetch(getNeighbours, { params: { name }, query: range }),
    prefetch(summarizeTraces, busiestEndpoints(name, range)),
    prefetch(listPins, { query: { service: name } }),
  ]);
  return (
    <Prefetched reads={[service, ...reads, ...holds]}>
      <ServiceScreen name={name} range={range} list={list} />
    </Prefetched>
  );
}
