import { ErrorsScreen } from '@/components/analytics/errors/errors-screen';
import { sitePage } from '@/components/analytics/site-page';
import { listOf, type PageProps } from '@/components/data/page-query';
import { prefetch, Prefetched } from '@/components/data/prefetch';
import { listScriptErrors } from '@/lib/analytics/errors/contracts';

export default function ErrorsPage({ searchParams }: PageProps) {
  return sitePage(searchParams, async ({ site, range, search: params }) => {
    const { search } = listOf(params);
    return (
      <Prefetched
        reads={[await prefetch(listScriptErrors, { query: { site: site.domain, ...range, search } })]}
      >
        <ErrorsScreen site={site.domain} range={range} search={search} />
      </Prefetched>
    );
  });
}
