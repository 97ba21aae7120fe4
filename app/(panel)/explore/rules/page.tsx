import { listOf, type PageProps } from '@/components/data/page-query';
import { prefetch, Prefetched } from '@/components/data/prefetch';
import { RulesScreen } from '@/components/rules/rules-screen';
import { listRules } from '@/lib/health/rules/contracts';

export default async function RulesPage({ searchParams }: PageProps) {
  const { status: _status, ...query } = listOf(await searchParams);
  return (
    <Prefetched reads={[prefetch(listRules, { query })]}>
      <RulesScreen query={query} />
    </Prefetched>
  );
}
