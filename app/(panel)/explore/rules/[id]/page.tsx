import { rangeOf, type PageProps } from '@/components/data/page-query';
import { prefetch, Prefetched } from '@/components/data/prefetch';
import { RuleScreen } from '@/components/rules/rule-screen';
import { getRule } from '@/lib/health/rules/contracts';

export default async function RulePage({ params, searchParams }: PageProps<{ id: string }>) {
  const { id } = await params;
  return (
    <Prefetched reads={[await prefetch(getRule, { params: { id } })]}>
      <RuleScreen id={id} range={rangeOf(await searchParams, { range: '1h' })} />
    </Prefetched>
  );
}
