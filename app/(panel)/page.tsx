import { rangeOf, type PageProps } from '@/components/data/page-query';
import { prefetch, Prefetched } from '@/components/data/prefetch';
import { prefetchHolds } from '@/components/holds/prefetch-holds';
import { worstHosts } from '@/components/hosts/fleet/view';
import { OverviewScreen } from '@/components/overview/overview-screen';
import { listDrafts } from '@/lib/checks/drafts/contracts';
import { listHosts } from '@/lib/hosts/contracts';
import { getOverview } from '@/lib/overview/contracts';
import { getWarnings } from '@/lib/watchdog/contracts';

export default async function OverviewPage({ searchParams }: PageProps) {
  const range = rangeOf(await searchParams);
  const [overview, warnings, hosts, drafts, holds] = await Promise.all([
    prefetch(getOverview, { query: range }),
    prefetch(getWarnings, {}),
    prefetch(listHosts, worstHosts()),
    prefetch(listDrafts, {}),
    prefetchHolds(range),
  ]);
  return (
    <Prefetched reads={[overview, warnings, hosts, drafts, ...holds]}>
      <OverviewScreen range={range} />
    </Prefetched>
  );
}
