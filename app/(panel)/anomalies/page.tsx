import { AnomaliesScreen } from '@/components/anomalies/anomalies-screen';
import { rangeOf, type PageProps } from '@/components/data/page-query';
import { prefetch, Prefetched } from '@/components/data/prefetch';
import { listAnomalies } from '@/lib/diagnosis/anomalies/contracts';

export default async function AnomaliesPage({ searchParams }: PageProps) {
  const range = rangeOf(await searchParams, { range: '1h' });
  return (
    <Prefetched reads={[await prefetch(listAnomalies, { query: range })]}>
      <AnomaliesScreen range={range} />
    </Prefetched>
  );
}
