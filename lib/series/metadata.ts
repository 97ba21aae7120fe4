import { LRUCache } from 'lru-cache';
import { now } from '@/lib/platform/clock';
import { db, type Database } from '@/lib/platform/database/client';
import { storable } from '@/lib/platform/database/storable';
import { DAY } from '@/lib/platform/duration';
import { processWide } from '@/lib/platform/process-wide';
import { floorTo } from '@/lib/platform/storage/align';
import { inTurn } from '@/lib/platform/storage/transactions';

const MOST_PER_PROJECT = 100_000;

/** An empty text is not known. */
export interface Metadata {
  name: string;
  type: string;
  unit: string;
  help: string;
}

const saved = processWide('saved metadata', () => new WeakMap<Database, LRUCache<string, true>>());

/** The newest word on each metric stays. One that was said today already costs no query. */
export async function saveMetadata(projectId: string, entries: Metadata[]): Promise<void> {
  const said =
    saved.get(db()) ?? new LRUCache({ maxSize: 2 ** 25, sizeCalculation: (_, key) => key.length + 100 });
  saved.set(db(), said);
  const day = floorTo(now(), DAY);
  const keyOf = ({ name, type, unit, help }: Metadata) => [projectId, day, name, type, unit, help].join('\n');
  const news = entries.filter((entry) => entry.name !== '' && !said.get(keyOf(entry)));
  if (news.length === 0) return;
  const rows = news.map(({ name, type, unit, help }) => ({
    name: storable(name, 512),
    type: storable(type, 32),
    unit: storable(unit, 100),
    help: storable(help, 2000),
  }));
  const newest = [...new Map(rows.map((row) => [row.name, row])).values()].slice(0, MOST_PER_PROJECT);
  await inTurn(`metadata of ${projectId}`, async ({ $client: sql }) => {
    await sql`
      insert into metric_metadata (project_id, name, type, unit, help, said_on)
      select ${projectId}, name, type, unit, help, ${day}
      from json_to_recordset(${JSON.stringify(newest)}::text::json) as given (name text, type text, unit text, help text)
      where (select count(*) from metric_metadata where project_id = ${projectId}) < ${MOST_PER_PROJECT}
        or (select true from metric_metadata where project_id = ${projectId} and name = given.name)
      on conflict (project_id, name) do update
      set type = excluded.type, unit = excluded.unit, help = excluded.help, said_on = excluded.said_on`;
  });
  for (const entry of news) said.set(keyOf(entry), true);
}

/** By name. Projects that disagree about a metric each have their entry. */
export async function readMetadata(projectIds: readonly string[], name?: string): Promise<Metadata[]> {
  const sql = db().$client;
  const rows = await sql<Metadata[]>`
    select distinct name collate "C", type, unit, help from metric_metadata
    where project_id = any(${projectIds}::text[]) ${name === undefined ? sql`` : sql`and name = ${storable(name)}`}
    order by 1, 2, 3, 4`;
  return [...rows];
}
