import { hash } from 'node:crypto';
import { db, type Database } from '@/lib/platform/database/client';
import { processWide } from '@/lib/platform/process-wide';
import { entryOf } from '@/lib/platform/storage/entry';
import { pagesOf } from '@/lib/platform/storage/pace';
import { inTurn } from '@/lib/platform/storage/transactions';
import type { Labels, Shelf } from './schema';

const CACHED_PER_PROJECT = 500_000;
const PAGE = 500;

interface Description {
  labels: Labels;
  owner?: string;
}

const caches = processWide('series ids', () => new WeakMap<Database, Map<string, Map<string, number>>>());

function cacheOf(projectId: string, shelf: Shelf): Map<string, number> {
  const byProject = caches.get(db()) ?? new Map<string, Map<string, number>>();
  caches.set(db(), byProject);
  const name = `${shelf} ${projectId}`;
  if ((byProject.get(name)?.size ?? 0) > CACHED_PER_PROJECT) byProject.delete(name);
  return entryOf(byProject, name, () => new Map());
}

function digestOf(labels: Labels): string {
  const sorted = Object.entries(labels).sort(([a], [b]) => (a < b ? -1 : 1));
  return hash('sha256', JSON.stringify(sorted)).slice(0, 32);
}

async function register(
  tx: Database,
  projectId: string,
  shelf: Shelf,
  descriptions: Description[],
): Promise<number[]> {
  const sql = tx.$client;
  const rows = descriptions.map((description) => ({ ...description, digest: digestOf(description.labels) }));
  // Known series are left out first, as a conflict would use up an id.
  await sql`
    insert into series (project_id, shelf, digest, labels, owner)
    select ${projectId}, ${shelf}, digest, labels, owner
    from json_to_recordset(${JSON.stringify(rows)}::text::json) as given (digest uuid, labels jsonb, owner text)
    where (select id from series where project_id = ${projectId} and shelf = ${shelf} and digest = given.digest) is null
    on conflict do nothing`;
  const found = await sql<{ id: number }[]>`
    select (select id from series where project_id = ${projectId} and shelf = ${shelf} and digest = given.digest)
    from unnest(${rows.map((row) => row.digest)}::uuid[]) with ordinality as given (digest, place)
    order by place`;
  return found.map((row) => row.id);
}

/**
 * The id of each key's series, made on first use. A key is any text that stands for one set of labels,
 * such as their bytes on the wire; `describe` is asked only about keys that this process has not seen.
 */
export async function resolveSeries(
  projectId: string,
  shelf: Shelf,
  keys: string[],
  describe: (key: string) => Description,
): Promise<number[]> {
  const cache = cacheOf(projectId, shelf);
  for (const page of pagesOf([...new Set(keys.filter((key) => !cache.has(key)))], PAGE)) {
    const ids = await inTurn(`series of ${projectId}`, (tx) =>
      register(tx, projectId, shelf, page.map(describe)),
    );
    page.forEach((key, i) => cache.set(key, ids[i]!));
  }
  return keys.map((key) => cache.get(key)!);
}
