import { rangeOf, type PageProps } from '@/components/data/page-query';
import { nameInPath } from '@/components/data/paths';
import { prefetch, Prefetched } from '@/components/data/prefetch';
import { DiagnosisScreen } from '@/components/diagnosis/diagnosis-screen';
import { diagnoseService } from '@/lib/diagnosis/contracts';
import { getService } from '@/lib/overview/contracts';

export default async function DiagnosisPage({ params, searchParams }: PageProps<{ name: string }>) {
  const name = nameInPath((await params).name);
  const range = rangeOf(await searchParams, { range: '1h' });
  const service = await prefetch(getService, { params: { name }, query: { ...range, limit: 1 } });
  return (
    <Prefetched reads={[service, await prefetch(diagnoseService, { params: { name }, query: range })]}>
      <DiagnosisScreen name={name} range={range} />
    </Prefetched>
  );
}
