import { notFound } from 'next/navigation';
import { ErrorScreen } from '@/components/analytics/errors/error-screen';
import { prefetchOverlays } from '@/components/analytics/prefetch-overlays';
import { rangeOf, type PageProps } from '@/components/data/page-query';
import { prefetch, Prefetched } from '@/components/data/prefetch';
import { getScriptError } from '@/lib/analytics/errors/contracts';

export default async function ErrorPage({ params, searchParams }: PageProps<{ id: string }>) {
  const { id } = getScriptError.params.safeParse(await params).data ?? notFound();
  const range = rangeOf(await searchParams);
  const error = await prefetch(getScriptError, { params: { id }, query: range });
  return (
    <Prefetched reads={[error, ...(await Promise.all(prefetchOverlays(error.data.service, range)))]}>
      <ErrorScreen id={id} range={range} />
    </Prefetched>
  );
}
