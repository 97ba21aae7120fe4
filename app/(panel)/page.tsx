import { rangeOf, type PageProps } from '@/components/data/page-query';
import { prefetch, Prefetched } from '@/components/data/prefetch';
import { OverviewScreen } from '@/components/overview/overview-screen';
import { getOverview } from '@/lib/overview/contracts';

export default async function OverviewPage({ searchParams }: PageProps) {
  const range = rangeOf(await searchParams);
  return (
    <Prefetched reads={[await prefetch(getOverview, { query: range })]}>
      <OverviewScreen range={range} />
    </Prefetched>
  );
}
