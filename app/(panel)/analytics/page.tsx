import { prefetchOverlays } from '@/components/analytics/prefetch-overlays';
import { sitePage } from '@/components/analytics/site-page';
import { filtersOf } from '@/components/analytics/traffic/selection';
import { TrafficScreen } from '@/components/analytics/traffic/traffic-screen';
import type { PageProps } from '@/components/data/page-query';
import { prefetch, Prefetched } from '@/components/data/prefetch';
import { getAnalytics, getEventProperties } from '@/lib/analytics/traffic/contracts';

export default function TrafficPage({ searchParams }: PageProps) {
  return sitePage(searchParams, async ({ site, range, search }) => {
    const filters = filtersOf(search);
    const { event } = filters;
    const query = { site: site.domain, ...range, ...filters };
    const reads = await Promise.all([
      prefetch(getAnalytics, { query }),
      event ? prefetch(getEventProperties, { query: { ...query, event } }) : null,
      ...prefetchOverlays(site.service, range),
    ]);
    return (
      <Prefetched reads={reads}>
        <TrafficScreen site={site} range={range} filters={filters} />
      </Prefetched>
    );
  });
}
