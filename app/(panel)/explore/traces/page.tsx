import type { PageProps } from '@/components/data/page-query';
import { prefetch, Prefetched } from '@/components/data/prefetch';
import { readsOf, selectionOf } from '@/components/explore/traces/selection';
import { TracesScreen } from '@/components/explore/traces/traces-screen';
import { listChanges } from '@/lib/changes/contracts';
import { listIncidents } from '@/lib/incidents/contracts';
import {
  getTraceHeatmap,
  getTraceOutliers,
  listTraceErrors,
  searchTraces,
  summarizeTraces,
} from '@/lib/traces/contracts';

export default async function TracesPage({ searchParams }: PageProps) {
  const selection = selectionOf(await searchParams);
  const inputs = readsOf(selection);
  const reads = await Promise.all([
    prefetch(summarizeTraces, inputs.summary),
    prefetch(getTraceHeatmap, inputs.heatmap),
    prefetch(searchTraces, inputs.traces),
    selection.hasBand
      ? prefetch(getTraceOutliers, inputs.outliers)
      : prefetch(listTraceErrors, inputs.errors),
    prefetch(listChanges, inputs.overlays),
    prefetch(listIncidents, inputs.overlays),
  ]);
  return (
    <Prefetched reads={reads}>
      <TracesScreen selection={selection} />
    </Prefetched>
  );
}
