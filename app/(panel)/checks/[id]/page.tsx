import { CheckScreen } from '@/components/check/check-screen';
import { HISTORY_PAGE } from '@/components/check/detail';
import { rangeOf, type PageProps } from '@/components/data/page-query';
import { prefetch, Prefetched } from '@/components/data/prefetch';
import { prefetchHolds } from '@/components/holds/prefetch-holds';
import { getCheckDetail, getCheckHistory } from '@/lib/checks/contracts';
import { listIncidents } from '@/lib/incidents/contracts';

export default async function CheckPage({ params, searchParams }: PageProps<{ id: string }>) {
  const { id } = await params;
  const range = rangeOf(await searchParams);
  const detail = await prefetch(getCheckDetail, { params: { id }, query: range });
  const [holds, ...rest] = await Promise.all([
    prefetchHolds(range, detail.data.service),
    prefetch(getCheckHistory, { params: { id }, query: { limit: HISTORY_PAGE } }),
    prefetch(listIncidents, { query: { ...range, service: detail.data.service } }),
  ]);
  return (
    <Prefetched reads={[detail, ...holds, ...rest]}>
      <CheckScreen id={id} range={range} />
    </Prefetched>
  );
}
