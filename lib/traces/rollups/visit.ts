import type { Fragment } from 'postgres';
import type { Database } from '@/lib/platform/database/client';
import { readMarks } from '@/lib/platform/storage/marks';
import { forEachPaced } from '@/lib/platform/storage/pace';
import { inSnapshot } from '@/lib/platform/storage/transactions';
import { decodeMark, LISTS, type Section } from './format';
import { SIGNAL_PREFIX } from './marks';
import { stretchesBetween, TIERS } from './tiers';

/** Up to this many services are looked up in each bucket, which spares a walk past all the others. */
const MOST_LOOKED_UP = 200;
/** A look-up costs about as much as passing this many rows, also when it finds nothing. */
const ROWS_A_LOOK_UP = 8;

interface Wanted {
  list: number;
  serviceIds: string[] | null;
  /** Ascending, and each on a bucket's edge. */
  edges: number[];
}

type Timed = Omit<Section, 'list'> & { bucket: number };

/** Whether the two coarsest buckets before `to` have so many rows each, on average. */
async function hasRowsABucket(
  { $client: sql }: Database,
  projectId: string,
  list: number,
  to: number,
  rows: number,
) {
  const tier = TIERS.length - 1;
  const found = await sql`
    select from span_rollups where project_id = ${projectId} and list = ${list} and tier = ${tier}
      and bucket >= ${to - 2 * TIERS[tier]!.stepMs} and bucket < ${to} offset ${2 * rows} limit 1`;
  return found.length > 0;
}

async function sectionsOf(snapshot: Database, projectId: string, wanted: Wanted): Promise<Timed[]> {
  const { list, serviceIds, edges } = wanted;
  const sql = snapshot.$client;
  const stretches = stretchesBetween(edges);
  // `offset 0` keeps each stretch a walk along the index, whatever the planner believes of the table.
  const inStretches = (condition: Fragment, within = sql`bucket >= since and bucket < until`) => sql`
    unnest(
      ${stretches.map((stretch) => stretch.tier)}::smallint[],
      ${stretches.map((stretch) => stretch.from)}::bigint[],
      ${stretches.map((stretch) => stretch.to)}::bigint[]) as stretch (step, since, until),
    lateral (
      select bucket, service_id as "serviceId", ebpf, data from span_rollups
      where project_id = ${projectId} and tier = step and ${within} and ${condition}
      offset 0) as rollup`;
  const byBucket = sql`bucket = any(array(
    select generate_series(since, until - 1, (${TIERS.map(({ stepMs }) => stepMs)}::bigint[])[step + 1])))`;
  const isFew = serviceIds !== null && serviceIds.length <= MOST_LOOKED_UP;
  const looksUp =
    isFew &&
    (await hasRowsABucket(snapshot, projectId, list, edges.at(-1)!, ROWS_A_LOOK_UP * serviceIds.length));
  const buckets = looksUp ? byBucket : undefined;
  // As a condition on the index, the services would each have a walk of their own.
  const service = isFew && !looksUp ? sql`service_id || ''` : sql`service_id`;
  const ofServices = serviceIds ? sql`and ${service} = any(${serviceIds}::text[])` : sql``;
  const [rows, marks] = await Promise.all([
    sql<Timed[]>`select rollup.* from ${inStretches(sql`list = ${list} ${ofServices}`, buckets)}`,
    readMarks(snapshot, SIGNAL_PREFIX + projectId, { from: edges[0]!, to: edges.at(-1)! }),
  ]);

  const sections = [...rows];
  const services = serviceIds && new Set(serviceIds);
  let hasSdk = rows.some((row) => !row.ebpf);
  await forEachPaced(marks, ({ bucket, data }) => {
    for (const section of decodeMark(data)) {
      hasSdk ||= !section.ebpf;
      if (section.list === list && (services?.has(section.serviceId) ?? true))
        sections.push({ ...section, bucket });
    }
  });
  if (!sections.some((section) => section.ebpf)) return sections;
  hasSdk ||=
    (
      await sql`select from ${inStretches(sql`list in (${LISTS.requests}, ${LISTS.calls}) and not ebpf`)} limit 1`
    ).length > 0;
  return hasSdk ? sections.filter((section) => !section.ebpf) : sections;
}

/** Visits a list's rollups and marks. An eBPF agent's count only where a project has no others between the edges. */
export async function visitSections(projectIds: string[], wanted: Wanted, visit: (section: Timed) => void) {
  if (wanted.serviceIds?.length === 0 || wanted.edges[0]! >= wanted.edges.at(-1)!) return;
  const found = await inSnapshot((snapshot) =>
    Promise.all(projectIds.map((projectId) => sectionsOf(snapshot, projectId, wanted))),
  );
  await forEachPaced(found.flat(), visit);
}
