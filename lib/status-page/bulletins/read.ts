import { and, desc, eq, gte, isNull, not, or, sql, type SQL } from 'drizzle-orm';
import type { Database } from '@/lib/platform/database/client';
import type { Impact, Stage } from './fields';
import { bulletins } from './schema';
import { generatedTitle } from './wording';

export interface BulletinUpdate {
  id: string;
  status: Stage;
  /** Plain text, perhaps of several lines. */
  text: string;
  at: number;
  editedAt: number | null;
}

/** Everything in it may be shown to anyone. */
export interface Bulletin {
  id: string;
  project: string;
  title: string;
  impact: Impact;
  status: Stage;
  automatic: boolean;
  startedAt: number;
  resolvedAt: number | null;
  /** Those that are public now, by their public names. */
  services: { id: string; name: string }[];
  /** Newest first, and never empty. */
  updates: BulletinUpdate[];
}

const MOST_BULLETINS = 200;

const publicServices = sql`
  from bulletin_services join services on services.id = service_id
  where bulletin_id = bulletins.id and public and archived_at is null`;

const services = sql<Bulletin['services']>`(
  select coalesce(json_agg(
    json_build_object('id', services.id, 'name', coalesce(public_name, name)) order by coalesce(public_name, name)
  ), '[]') ${publicServices})`;

const updates = sql<[BulletinUpdate, ...BulletinUpdate[]]>`(
  select json_agg(
    json_build_object('id', id, 'status', status, 'text', text, 'at', at, 'editedAt', edited_at)
    order by position desc
  ) from bulletin_updates where bulletin_id = bulletins.id)`;

/** Open ones first, then the latest to start. */
export async function findBulletins(database: Database, condition: SQL | undefined): Promise<Bulletin[]> {
  const { id, title, impact, automatic, startedAt, resolvedAt } = bulletins;
  const rows = await database
    .select({
      id,
      project: bulletins.projectId,
      title,
      impact,
      automatic,
      startedAt,
      resolvedAt,
      services,
      updates,
    })
    .from(bulletins)
    .where(and(condition, not(bulletins.deleted), or(not(automatic), sql`exists (select ${publicServices})`)))
    .orderBy(desc(isNull(resolvedAt)), desc(startedAt), id)
    .limit(MOST_BULLETINS);
  return rows.map((row) => {
    const names = row.services.map(({ name }) => name);
    return { ...row, title: row.title ?? generatedTitle(row.impact, names), status: row.updates[0].status };
  });
}

/** Those of every project that are open, or were resolved at or after a time. */
export function readBulletins(database: Database, since: number): Promise<Bulletin[]> {
  return findBulletins(database, or(isNull(bulletins.resolvedAt), gte(bulletins.resolvedAt, since)));
}

/** Null when the update is not public any more. */
export async function readBulletinUpdate(
  database: Database,
  updateId: string,
): Promise<{ bulletin: Bulletin; update: BulletinUpdate } | null> {
  const owner = sql`(select bulletin_id from bulletin_updates where id = ${updateId})`;
  const [bulletin] = await findBulletins(database, eq(bulletins.id, owner));
  const update = bulletin?.updates.find(({ id }) => id === updateId);
  return bulletin && update ? { bulletin, update } : null;
}
