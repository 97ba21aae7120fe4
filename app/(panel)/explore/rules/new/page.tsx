import { rangeOf, type PageProps } from '@/components/data/page-query';
import { RuleForm } from '@/components/rules/rule-form';

export default async function NewRulePage({ searchParams }: PageProps) {
  const search = await searchParams;
  const promql = typeof search.query === 'string' ? search.query : '';
  return <RuleForm initial={{ promql }} range={rangeOf(search)} />;
}
