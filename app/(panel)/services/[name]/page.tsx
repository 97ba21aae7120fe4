import { listOf, rangeOf, type PageProps } from '@/components/data/page-query';
import { nameInPath } from '@/components/data/paths';
import { prefetch, Prefetched } from '@/components/data/prefetch';
import { ServiceScreen } from '@/components/services/service-screen';
import { getService } from '@/lib/overview/contracts';

export default async function ServicePage({ params, searchParams }: PageProps<{ name: string }>) {
  const name = nameInPath((await params).name);
  const search = await searchParams;
  const [range, list] = [rangeOf(search), listOf(search)];
  return (
    <Prefetched reads={[await prefetch(getService, { params: { name }, query: { ...range, ...list } })]}>
      <ServiceScreen name={name} range={range} list={list} />
    </Prefetched>
  );
}
