import type { PageProps } from '@/components/data/page-query';
import { nameInPath } from '@/components/data/paths';
import { prefetch, Prefetched } from '@/components/data/prefetch';
import { YearScreen } from '@/components/report/year-screen';
import { getServiceReport } from '@/lib/overview/report/contracts';

export default async function ServiceReportPage({ params }: PageProps<{ name: string }>) {
  const name = nameInPath((await params).name);
  return (
    <Prefetched reads={[await prefetch(getServiceReport, { params: { name } })]}>
      <YearScreen name={name} />
    </Prefetched>
  );
}
