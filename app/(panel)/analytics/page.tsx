import { sitePage } from '@/components/analytics/site-page';
import { filtersOf, overlayReads } from '@/components/analytics/traffic/selection';
import { TrafficScreen } from '@/components/analytics/traffic/traffic-screen';
import type { PageProps } from '@/components/data/page-query';
import { prefetch, Prefetched } from '@/components/data/prefetch';
import { getAnalytics, getEventProperties } from '@/lib/analytics/traffic/contracts';
import { listChanges } from '@/lib/changes/contracts';
import { listIncidents } from '@/lib/incidents/contracts';

export default function TrafficPage({ searchParams }: PageProps) {
  return sitePage(searchParams, async ({ site, range, search }) => {
    const filters = filtersOf(search);
    const { event } = filters;
    const query = { site: site.domain, ...range, ...filters };
    const overlays = site.service === null ? null : overlayReads(site.service, range);
    const reads = await Promise.all([
      prefetch(getAnalytics, { query }),
      event ? prefetch(getEventProperties, { query: { ...query, event } }) : null,
      overlays && prefetch(listChanges, overlays.changes),
      overlays && prefetch(listIncidents, overlays.incidents),
    ]);
    return (
      <Prefetched reads={reads}>
        <TrafficScreen site={site} range={range} filters={filters} />
      </Prefetched>
    );
  });
}
