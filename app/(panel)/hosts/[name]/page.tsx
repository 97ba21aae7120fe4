import type { PageProps } from '@/components/data/page-query';
import { nameInPath } from '@/components/data/paths';
import { prefetch, Prefetched } from '@/components/data/prefetch';
import { prefetchHolds } from '@/components/holds/prefetch-holds';
import { hostRangeOf } from '@/components/hosts/host/detail';
import { HostScreen } from '@/components/hosts/host/host-screen';
import { getHost, getHostCharts } from '@/lib/hosts/contracts';

export default async function HostPage({ params, searchParams }: PageProps<{ name: string }>) {
  const name = nameInPath((await params).name);
  const range = hostRangeOf(await searchParams);
  const input = { params: { name }, query: range };
  const host = await prefetch(getHost, input);
  const [charts, holds] = await Promise.all([
    prefetch(getHostCharts, input),
    prefetchHolds(range, undefined, name),
  ]);
  return (
    <Prefetched reads={[host, charts, ...holds]}>
      <HostScreen name={name} range={range} />
    </Prefetched>
  );
}
