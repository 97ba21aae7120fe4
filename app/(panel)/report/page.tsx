import { listOf, type PageProps } from '@/components/data/page-query';
import { prefetch, Prefetched } from '@/components/data/prefetch';
import { MonthScreen } from '@/components/report/month-screen';
import { getReport } from '@/lib/overview/report/contracts';
import { keptMonths } from '@/lib/overview/report/months';
import { now } from '@/lib/platform/clock';

export default async function ReportPage({ searchParams }: PageProps) {
  const address = await searchParams;
  const { search, limit, offset } = listOf(address);
  const month = keptMonths(now()).find((kept) => kept === address.month);
  const query = { month, search, limit, offset };
  return (
    <Prefetched reads={[await prefetch(getReport, { query })]}>
      <MonthScreen query={query} />
    </Prefetched>
  );
}
