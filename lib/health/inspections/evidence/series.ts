import { inArray } from 'drizzle-orm';
import { workloadsOfServices } from '@/lib/hosts/discovery/workloads';
import { db } from '@/lib/platform/database/client';
import { entryOf } from '@/lib/platform/storage/entry';
import { inScope } from '@/lib/series/conditions';
import type { Labels } from '@/lib/series/schema';
import type { Service } from '@/lib/services/find';
import { serviceIdentities } from '@/lib/services/schema';
import { LEAK_HISTORY_MS } from '../leak';
import { WINDOW_MS } from '../lines';
import { lastRange, withPoints } from './points';
import { LONG_STEMS, STEM_OF_METRIC, type ServiceSeries } from './signals';

const shelf = 'metricsMs';

type Placed = Pick<Service, 'id' | 'name' | 'hosts'>;

/** Who a series is from: an OpenTelemetry resource, an agent's workload, or a Prometheus target. */
const senderKey = (name: string, namespace = '', environment = '') =>
  `sender\n${name}\n${namespace}\n${environment}`;
const workloadKey = (host: string, name: string) => `workload\n${host}\n${name}`;
const targetKey = (name: string) => `target\n${name}`;

const KEY_OF_ROW = `case
  when starts_with(name, 'kogut_') then concat(E'workload\\n', labels ->> 'host', E'\\n',
    coalesce(labels ->> 'container', labels ->> 'unit', labels ->> 'owner'))
  when labels ->> 'service_name' is not null then concat(E'sender\\n', labels ->> 'service_name', E'\\n',
    labels ->> 'service_namespace', E'\\n', labels ->> 'deployment_environment_name')
  else concat(E'target\\n', coalesce(labels ->> 'service', labels ->> 'job')) end`;

async function servicesByKey(projectId: string, services: Placed[]): Promise<Map<string, string>> {
  const ids = services.map(({ id }) => id);
  const [identities, workloads] = await Promise.all([
    db().select().from(serviceIdentities).where(inArray(serviceIdentities.serviceId, ids)),
    services.some(({ hosts }) => hosts.length > 0)
      ? workloadsOfServices(
          [projectId],
          services.flatMap(({ hosts }) => hosts),
        )
      : [],
  ]);
  const wanted = new Set(ids);
  return new Map([
    ...services.map(({ id, name }) => [targetKey(name), id] as const),
    ...identities.map((one) => [senderKey(one.name, one.namespace, one.environment), one.serviceId] as const),
    ...workloads
      .filter(({ serviceId }) => wanted.has(serviceId))
      .map(({ host, name, serviceId }) => [workloadKey(host, name), serviceId] as const),
  ]);
}

/** By service, the series that tell of its processes. Those in which a leak shows are read over `longRange`. */
export async function readServiceSeries(
  projectId: string,
  services: Placed[],
  range = lastRange(WINDOW_MS),
  longRange = lastRange(LEAK_HISTORY_MS),
) {
  const sql = db().$client;
  const serviceOf = await servicesByKey(projectId, services);
  const key = sql.unsafe(KEY_OF_ROW);
  const rows = await sql<{ id: number; name: string; key: string; labels: string }[]>`
    select id, name, ${key} as key, labels::text from series
    where ${inScope(sql, { projectIds: [projectId], shelf, range })}
      and name = any(${[...STEM_OF_METRIC.keys()]}::text[]) and ${key} = any(${[...serviceOf.keys()]}::text[])`;
  const stemmed = rows.map((row) => ({ ...row, stem: STEM_OF_METRIC.get(row.name)! }));
  const read = await Promise.all([
    withPoints(
      shelf,
      stemmed.filter(({ stem }) => LONG_STEMS.has(stem)),
      longRange,
    ),
    withPoints(
      shelf,
      stemmed.filter(({ stem }) => !LONG_STEMS.has(stem)),
      range,
    ),
  ]);
  const byService = new Map<string, ServiceSeries[]>();
  for (const { key, stem, labels, points } of read.flat())
    entryOf(byService, serviceOf.get(key)!, () => []).push({
      stem,
      points,
      labels: JSON.parse(labels) as Labels,
    });
  return byService;
}
