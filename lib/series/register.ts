import { hash } from 'node:crypto';
import type { Sql } from 'postgres';
import { now } from '@/lib/platform/clock';
import { MINUTE } from '@/lib/platform/duration';
import type { Labels, Shelf } from './schema';

/** A first sample that is older makes compaction rewrite its series' row. */
const USUAL_DELAY_MS = 5 * MINUTE;

export interface Description {
  labels: Labels;
  owner?: string;
}

export type Digested = Description & { digest: string };

export function digested(description: Description): Digested {
  const sorted = Object.entries(description.labels).sort(([a], [b]) => (a < b ? -1 : 1));
  return { ...description, digest: hash('sha256', JSON.stringify(sorted)).slice(0, 32) };
}

/** The id of each series, or 0, and the end of its lease, or 0. */
export function lookUpSeries(sql: Sql, projectId: string, shelf: Shelf, rows: Digested[]) {
  return sql<{ id: number; until: number }[]>`
    select coalesce(id, 0) as id, coalesce((select until from series_leases where series_id = id), 0) as until
    from (
      select place, (select id from series where project_id = ${projectId} and shelf = ${shelf} and digest = given.digest)
      from unnest(${rows.map((row) => row.digest)}::uuid[]) with ordinality as given (digest, place) offset 0
    ) as found order by place`;
}

/** Makes series that are known to be missing, as a conflict would use up an id. Returns the ids by digest. */
export async function insertSeries(sql: Sql, projectId: string, shelf: Shelf, rows: Digested[]) {
  if (rows.length === 0) return new Map<string, number>();
  // Series of one metric are read together, so they get neighbouring ids.
  const made = await sql<{ digest: string; id: number }[]>`
    insert into series (project_id, shelf, digest, labels, owner, first_ts)
    select distinct on (labels ->> '__name__', digest)
      ${projectId}::text, ${shelf}::text, digest, labels, owner, ${now() - USUAL_DELAY_MS}::bigint
    from json_to_recordset(${JSON.stringify(rows)}::text::json) as given (digest uuid, labels jsonb, owner text)
    order by labels ->> '__name__', digest
    returning replace(digest::text, '-', '') as digest, id`;
  return new Map(made.map(({ digest, id }) => [digest, id]));
}

/** Held by whatever makes, leases or deletes a project's series. */
export const registryLock = (projectId: string, shelf: Shelf) =>
  shelf === 'metricsMs' ? `metrics of ${projectId}` : `series of ${projectId}`;
