import type { PageProps } from '@/components/data/page-query';
import { prefetch, Prefetched } from '@/components/data/prefetch';
import { MetricsScreen } from '@/components/explore/metrics/metrics-screen';
import { prefetchResult } from '@/components/explore/metrics/prefetch-result';
import { readsOf, selectionOf } from '@/components/explore/metrics/selection';
import { listMetrics } from '@/lib/promql/contracts';

export default async function MetricsPage({ searchParams }: PageProps) {
  const selection = selectionOf(await searchParams);
  const { reads, refusal, view } = selection.query
    ? await prefetchResult(selection)
    : {
        reads: [await prefetch(listMetrics, readsOf(selection).metrics)],
        refusal: null,
        view: selection.view,
      };
  return (
    <Prefetched reads={reads}>
      <MetricsScreen selection={{ ...selection, view }} refusal={refusal} />
    </Prefetched>
  );
}
