import { environmentOf, rangeOf, type PageProps } from '@/components/data/page-query';
import { prefetch, Prefetched } from '@/components/data/prefetch';
import { MapScreen } from '@/components/map/map-screen';
import { getMap } from '@/lib/health/map/contracts';

export default async function MapPage({ searchParams }: PageProps) {
  const search = await searchParams;
  const [range, environment] = [rangeOf(search, { range: '1h' }), environmentOf(search)];
  return (
    <Prefetched reads={[await prefetch(getMap, { query: { ...range, environment } })]}>
      <MapScreen range={range} environment={environment} />
    </Prefetched>
  );
}
