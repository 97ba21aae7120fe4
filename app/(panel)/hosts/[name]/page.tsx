import type { PageProps } from '@/components/data/page-query';
import { nameInPath } from '@/components/data/paths';
import { prefetch, Prefetched } from '@/components/data/prefetch';
import { prefetchHolds } from '@/components/holds/prefetch-holds';
import { DatabaseScreen } from '@/components/hosts/databases/database-screen';
import { hostRangeOf } from '@/components/hosts/host/detail';
import { HostScreen } from '@/components/hosts/host/host-screen';
import { getHost, getHostCharts } from '@/lib/hosts/contracts';
import { getNode } from '@/lib/overview/hosts/contracts';

export default async function HostPage({ params, searchParams }: PageProps<{ name: string }>) {
  const name = nameInPath((await params).name);
  const node = name.includes(':') ? await prefetch(getNode, { params: { name } }) : null;
  if (node?.data.kind === 'database')
    return (
      <Prefetched reads={[node]}>
        <DatabaseScreen name={name} />
      </Prefetched>
    );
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
