import { prefetchOverlays } from '@/components/analytics/prefetch-overlays';
import { sitePage } from '@/components/analytics/site-page';
import { VitalsScreen } from '@/components/analytics/vitals/vitals-screen';
import { listOf, type PageProps } from '@/components/data/page-query';
import { prefetch, Prefetched } from '@/components/data/prefetch';
import { getVitals } from '@/lib/analytics/vitals/contracts';

export default function VitalsPage({ searchParams }: PageProps) {
  return sitePage(searchParams, async ({ site, range, search }) => {
    const device = getVitals.query.shape.device.safeParse(search.device).data;
    const filters = { device, search: listOf(search).search };
    const reads = await Promise.all([
      prefetch(getVitals, { query: { site: site.domain, ...range, ...filters } }),
      ...prefetchOverlays(site.service, range),
    ]);
    return (
      <Prefetched reads={reads}>
        <VitalsScreen site={site} range={range} filters={filters} />
      </Prefetched>
    );
  });
}
