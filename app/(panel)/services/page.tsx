import { environmentOf, listOf, rangeOf, type PageProps } from '@/components/data/page-query';
import { prefetch, Prefetched } from '@/components/data/prefetch';
import { ServicesScreen } from '@/components/services/services-screen';
import { listServices } from '@/lib/overview/contracts';

export default async function ServicesPage({ searchParams }: PageProps) {
  const search = await searchParams;
  const [range, list] = [rangeOf(search), { ...listOf(search), environment: environmentOf(search) }];
  return (
    <Prefetched reads={[await prefetch(listServices, { query: { ...range, ...list } })]}>
      <ServicesScreen range={range} list={list} />
    </Prefetched>
  );
}
