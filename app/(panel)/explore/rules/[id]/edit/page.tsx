import { redirect } from 'next/navigation';
import { rangeOf, type PageProps } from '@/components/data/page-query';
import { rulePath } from '@/components/data/paths';
import { prefetch } from '@/components/data/prefetch';
import { fieldsOf } from '@/components/rules/fields-of';
import { RuleForm } from '@/components/rules/rule-form';
import { getRule } from '@/lib/health/rules/contracts';

export default async function EditRulePage({ params, searchParams }: PageProps<{ id: string }>) {
  const { id } = await params;
  const { data: rule } = await prefetch(getRule, { params: { id } });
  if (rule.managed) redirect(rulePath(id));
  return <RuleForm id={id} initial={fieldsOf(rule)} range={rangeOf(await searchParams)} />;
}
