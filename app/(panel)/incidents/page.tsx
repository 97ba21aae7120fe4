import { rangeOf, type PageProps } from '@/components/data/page-query';
import { prefetch, Prefetched } from '@/components/data/prefetch';
import { IncidentsScreen } from '@/components/incidents/incidents-screen';
import { listIncidents } from '@/lib/incidents/contracts';

export default async function IncidentsPage({ searchParams }: PageProps) {
  const search = await searchParams;
  const range = rangeOf(search, { range: '30d' });
  const service = listIncidents.query.shape.service.safeParse(search.service).data;
  const host = listIncidents.query.shape.host.safeParse(search.host).data;
  return (
    <Prefetched reads={[await prefetch(listIncidents, { query: { ...range, service, host } })]}>
      <IncidentsScreen range={range} service={service} host={host} />
    </Prefetched>
  );
}
