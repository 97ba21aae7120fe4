'use client';

import clsx from 'clsx';
import { describeRange } from '@/components/charts/range-picker';
import { servicePath } from '@/components/data/paths';
import { useRead } from '@/components/data/use-read';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { countOf } from '@/components/ui/format-number';
import { TextLink } from '@/components/ui/text-link';
import { listSites, type SiteRow } from '@/lib/analytics/sites/contracts';
import { getAnalytics, type Filters } from '@/lib/analytics/traffic/contracts';
import { SECOND } from '@/lib/platform/duration';
import type { RangeQuery } from '@/lib/platform/range';
import { AnalyticsFrame } from '../frame';
import { Snippet } from '../sites/snippet';
import { EventProperties } from './event-properties';
import { FilterChips } from './filter-chips';
import { ListCard } from './list-card';
import { SharedAddressNotice } from './shared-address-notice';
import { TrafficChart } from './traffic-chart';
import { verdictOf, whyNoViews } from './verdict';

/** No event tells that a visitor has left. */
const RECOUNT_MS = 30 * SECOND;

function VisitorsNow({ count }: { count: number }) {
  return (
    <span title="Seen in the last five minutes" className="flex">
      <Badge>
        <span className={clsx('mr-0.5 size-2 rounded-full', count > 0 ? 'bg-series' : 'bg-faint')} />
        {countOf(count, 'visitor')} now
      </Badge>
    </span>
  );
}

function FirstView({ site, range }: { site: SiteRow; range: RangeQuery }) {
  return (
    <AnalyticsFrame site={site.domain} range={range} title={`Waiting for the first view of ${site.domain}`}>
      <Card>
        <EmptyState
          title="Put this line in the <head> of your pages"
          description="Then open the site. This page changes by itself when the first view arrives."
        >
          <Snippet site={site} />
        </EmptyState>
      </Card>
    </AnalyticsFrame>
  );
}

interface TrafficScreenProps {
  site: SiteRow;
  range: RangeQuery;
  filters: Filters;
}

export function TrafficScreen({ site: rendered, range, filters }: TrafficScreenProps) {
  const site = useRead(listSites, {}).data.sites.find(({ domain }) => domain === rendered.domain) ?? rendered;
  const selection = { site: site.domain, ...range, ...filters };
  const traffic = useRead(getAnalytics, { query: selection }, { refetchInterval: RECOUNT_MS }).data;
  const { dimensions, previous, sharedAddress } = traffic;
  if (traffic.firstViewAt === null) return <FirstView site={site} range={range} />;
  const isFiltered = Object.keys(filters).length > 0;
  const shown = { dimensions, selection, whyNoViews: whyNoViews(traffic, isFiltered) };
  return (
    <AnalyticsFrame
      site={site.domain}
      range={range}
      title={verdictOf(traffic, isFiltered)}
      badge={<VisitorsNow count={traffic.current} />}
      description={
        <>
          {describeRange(range)}
          {previous && ', against the period before'}
          {site.service && (
            <>
              {' · '}Service&nbsp;<TextLink href={servicePath(site.service)}>{site.service}</TextLink>
            </>
          )}
        </>
      }
    >
      {sharedAddress && <SharedAddressNotice shared={sharedAddress} />}
      <FilterChips filters={filters} />
      <TrafficChart traffic={traffic} service={site.service} range={range} selection={selection} />
      <div className="grid grid-cols-1 gap-4 lg:grid-cols-2">
        <ListCard title="Pages" lists={['pages', 'entryPages', 'exitPages']} {...shown} />
        <ListCard
          title="Sources"
          lists={['referrers', 'utmSources', 'utmMediums', 'utmCampaigns']}
          {...shown}
        />
        <ListCard title="Countries" lists={['countries']} {...shown} />
        <ListCard title="Devices" lists={['browsers', 'operatingSystems', 'devices']} {...shown} />
        <ListCard
          title="Events"
          lists={['events']}
          className={clsx(!filters.event && 'lg:col-span-2')}
          {...shown}
        />
        {filters.event && <EventProperties selection={selection} event={filters.event} />}
      </div>
    </AnalyticsFrame>
  );
}
