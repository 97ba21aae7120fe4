import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { rangeOf, type SearchParams } from '@/components/data/page-query';
import { prefetch, Prefetched } from '@/components/data/prefetch';
import { getAnalytics } from '@/lib/analytics/traffic/contracts';
import { listSites, type SiteRow } from '@/lib/analytics/sites/contracts';
import type { RangeQuery } from '@/lib/platform/range';
import { FirstSite } from './sites/first-site';

interface SiteView {
  site: SiteRow;
  range: RangeQuery;
  search: SearchParams;
}

/** Asking for the site lets the API read its spelling, and leads to the project that has it. */
async function findUnlisted(sites: SiteRow[], wanted: unknown): Promise<SiteRow> {
  const site = getAnalytics.query.shape.site.safeParse(wanted).data ?? notFound();
  const { data } = await prefetch(getAnalytics, { query: { site, range: '1h' } });
  return sites.find(({ domain }) => domain === data.site) ?? notFound();
}

/** An analytics page for the site and range in its address. While there is no site, it asks for one. */
export async function sitePage(
  searchParams: Promise<SearchParams>,
  render: (view: SiteView) => Promise<ReactNode>,
) {
  const search = await searchParams;
  const listed = await prefetch(listSites, {});
  const { sites } = listed.data;
  const site = search.site
    ? (sites.find(({ domain }) => domain === search.site) ?? (await findUnlisted(sites, search.site)))
    : sites[0];
  return (
    <Prefetched reads={[listed]}>
      {site ? await render({ site, range: rangeOf(search), search }) : <FirstSite />}
    </Prefetched>
  );
}
