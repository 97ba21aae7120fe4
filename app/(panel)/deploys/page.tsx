import { DeploysScreen } from '@/components/changes/deploys-screen';
import { listOf, type PageProps } from '@/components/data/page-query';
import { prefetch, Prefetched } from '@/components/data/prefetch';
import { getHooks, listChanges } from '@/lib/changes/contracts';

export default async function DeploysPage({ searchParams }: PageProps) {
  const params = await searchParams;
  const { search, limit, offset } = listOf(params);
  const service = listChanges.query.shape.service.safeParse(params.service).data;
  const host = listChanges.query.shape.host.safeParse(params.host).data;
  const query = { search, service, host, limit, offset };
  return (
    <Prefetched reads={await Promise.all([prefetch(listChanges, { query }), prefetch(getHooks, {})])}>
      <DeploysScreen query={query} />
    </Prefetched>
  );
}
