import { rangeOf, type PageProps } from '@/components/data/page-query';
import { prefetch, Prefetched } from '@/components/data/prefetch';
import { prefetchHolds } from '@/components/holds/prefetch-holds';
import { OverviewScreen } from '@/components/overview/overview-screen';
import { getOverview } from '@/lib/overview/contracts';
import { getWarnings } from '@/lib/watchdog/contracts';

export default async function OverviewPage({ searchParams }: PageProps) {
  const range = rangeOf(await searchParams);
  const [overview, warnings, holds] = await Promise.all([
    prefetch(getOverview, { query: range }),
    prefetch(getWarnings, {}),
    prefetchHolds(range),
  ]);
  return (
    <Prefetched reads={[overview, warnings, ...holds]}>
      <OverviewScreen range={range} />
    </Prefetched>
  );
}
