import { db, type Database } from '@/lib/platform/database/client';
import { namesakesOf } from './names';

interface ServiceRef {
  serviceId: string;
  service: string;
}

export interface ServiceWorkload extends ServiceRef {
  projectId: string;
  hostId: string;
  host: string;
  kind: 'container' | 'unit';
  name: string;
  image: string | null;
}

interface Placement extends ServiceRef {
  hostId: string;
  chosen: [kind: string, name: string][];
}

export type ServiceFinder = (hostId: string, kind: string, name: string) => ServiceRef | undefined;

/** The service of a workload: the one it was monitored as, or else the one of its name that lists its host. */
export async function servicesOfWorkloads(
  projectIds: string[],
  hostIds?: string[],
  database: Database = db(),
): Promise<ServiceFinder> {
  const sql = database.$client;
  const placements = await sql<Placement[]>`
    select h.id as "hostId", s.id as "serviceId", s.name as service,
      (select coalesce(json_agg(json_build_array(kind, name)), '[]') from service_workloads
       where service_id = s.id and host_id = h.id) as chosen
    from services s cross join unnest(s.hosts) as listed (name)
    join hosts h on h.project_id = s.project_id and h.name = listed.name
    where s.project_id = any(${projectIds}::text[]) and s.archived_at is null and h.archived_at is null
      ${hostIds ? sql`and h.id = any(${hostIds}::text[])` : sql``}`;
  const known = new Map<string, ServiceRef>();
  for (const { hostId, chosen, ...service } of placements) {
    known.set(`${hostId} service ${service.service}`, service);
    for (const [kind, name] of chosen) known.set(`${hostId} ${kind} ${name}`, service);
  }
  return (hostId, kind, name) =>
    known.get(`${hostId} ${kind} ${name}`) ??
    namesakesOf(kind, name)
      .map((namesake) => known.get(`${hostId} service ${namesake}`))
      .find(Boolean);
}

/** The containers and units in the hosts' newest samples that belong to a service. */
export async function workloadsOfServices(
  projectIds: string[],
  hostNames?: string[],
): Promise<ServiceWorkload[]> {
  const sql = db().$client;
  const [serviceOf, workloads] = await Promise.all([
    servicesOfWorkloads(projectIds),
    sql<Omit<ServiceWorkload, keyof ServiceRef>[]>`
      select h.project_id as "projectId", h.id as "hostId", h.name as host, kind, workload ->> 'name' as name,
        workload ->> 'image' as image
      from hosts h join host_readings r on r.host_id = h.id,
        unnest(array['container', 'unit']) as kind,
        jsonb_array_elements(nullif(r.sample::jsonb -> (kind || 's'), 'null')) as workload
      where h.project_id = any(${projectIds}::text[])
        and exists (select from services s where s.project_id = h.project_id and s.hosts @> array[h.name])
        ${hostNames ? sql`and h.name = any(${hostNames}::text[])` : sql``}`,
  ]);
  return workloads.flatMap((workload) => {
    const service = serviceOf(workload.hostId, workload.kind, workload.name);
    return service ? [{ ...workload, ...service }] : [];
  });
}
