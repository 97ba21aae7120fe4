import { LRUCache } from 'lru-cache';
import { now } from '@/lib/platform/clock';
import { lock, transaction, type Database } from '@/lib/platform/database/client';
import { storable } from '@/lib/platform/database/storable';
import { DAY, HOUR } from '@/lib/platform/duration';
import { processWide } from '@/lib/platform/process-wide';
import { levelOf, OTHER_PATTERN } from '../line';

/** Of a service's patterns seen within a day: this many errors, and this many others. */
const MOST_PATTERNS = 500;
const LONGEST_SAMPLE = 2000;
const OTHER_TEMPLATE = 'Lines of further patterns';

/** The first line of a pattern in a request. */
export interface Sighting {
  serviceId: string;
  id: string;
  template: string;
  level: number;
  ts: number;
  body: string;
}

export interface Registered {
  key: number;
  id: string;
}

const known = processWide(
  'log patterns',
  () => new LRUCache<string, Registered>({ max: 100_000, ttl: HOUR }),
);

const nameOf = ({ serviceId, id }: { serviceId: string; id: string }) => `${serviceId} ${id}`;
const quotaOf = (serviceId: string, isError: boolean) => `${serviceId} ${isError}`;
const ERROR = levelOf('error');

async function find(tx: Database, sightings: Sighting[], found: Map<string, Registered>): Promise<void> {
  const rows = await tx.$client<(Registered & { serviceId: string })[]>`
    select key, service_id as "serviceId", id
    from unnest(${sightings.map(({ serviceId }) => serviceId)}::text[], ${sightings.map(({ id }) => id)}::text[])
      as wanted (service_id, id)
    join log_patterns using (service_id, id)`;
  for (const row of rows) found.set(nameOf(row), { key: row.key, id: row.id });
}

/** Those that there is room for, and a pattern for the rest. */
async function admit(tx: Database, sightings: Sighting[]): Promise<Sighting[]> {
  const rows = await tx.$client<{ serviceId: string; isError: boolean; count: number }[]>`
    select service_id as "serviceId", level >= ${ERROR} as "isError", count(*)
    from log_patterns
    where service_id = any(${[...new Set(sightings.map(({ serviceId }) => serviceId))]}::text[])
      and greatest(last_seen, created_at) > ${now() - DAY} and id <> ${OTHER_PATTERN}
    group by 1, 2`;
  const used = new Map(rows.map(({ serviceId, isError, count }) => [quotaOf(serviceId, isError), count]));
  const admitted = new Map<string, Sighting>();
  for (const sighting of sightings) {
    const quota = quotaOf(sighting.serviceId, sighting.level >= ERROR);
    const count = used.get(quota) ?? 0;
    used.set(quota, count + 1);
    const kept =
      count < MOST_PATTERNS ? sighting : { ...sighting, id: OTHER_PATTERN, template: OTHER_TEMPLATE };
    if (!admitted.has(nameOf(kept))) admitted.set(nameOf(kept), kept);
  }
  return [...admitted.values()];
}

async function create(tx: Database, projectId: string, sightings: Sighting[]): Promise<void> {
  const rows = sightings.map(({ body, ...rest }) => ({ ...rest, sample: storable(body, LONGEST_SAMPLE) }));
  await tx.$client`
    insert into log_patterns (project_id, service_id, id, level, template, sample, first_seen, last_seen, created_at)
    select ${projectId}, "serviceId", id, level, template, sample, ts, ts, ${now()}
    from json_to_recordset(${JSON.stringify(rows)}::text::json)
      as sighting ("serviceId" text, id text, level smallint, template text, sample text, ts bigint)
    where not exists (select from log_patterns p where p.service_id = sighting."serviceId" and p.id = sighting.id)`;
}

/** The stored pattern that each sighting counts under. */
export async function registerPatterns(projectId: string, sightings: Sighting[]): Promise<Registered[]> {
  const cached = sightings.map((sighting) => known.get(nameOf(sighting)));
  const unknown = sightings.filter((_, i) => !cached[i]);
  const found = new Map<string, Registered>();
  if (unknown.length > 0) {
    await transaction(async (tx) => {
      await lock(tx, `log patterns of ${projectId}`);
      await find(tx, unknown, found);
      const missing = unknown.filter((sighting) => !found.has(nameOf(sighting)));
      if (missing.length === 0) return;
      const admitted = await admit(tx, missing);
      await create(tx, projectId, admitted);
      await find(tx, admitted, found);
    });
    for (const [name, registered] of found) known.set(name, registered);
  }
  return sightings.map(
    (sighting, i) =>
      cached[i] ?? found.get(nameOf(sighting)) ?? found.get(nameOf({ ...sighting, id: OTHER_PATTERN }))!,
  );
}
