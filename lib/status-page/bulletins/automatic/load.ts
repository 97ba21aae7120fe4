import { and, getTableColumns, gte, or, sql } from 'drizzle-orm';
import type { Database } from '@/lib/platform/database/client';
import type { Stage } from '../fields';
import { bulletins, type BulletinRow } from '../schema';

export interface Followed extends BulletinRow {
  serviceIds: string[];
  /** Null once it is deleted. */
  latest: { id: string; status: Stage; byPerson: boolean } | null;
  /** The status of the last update that a person wrote. */
  written: Stage | null;
}

const newest = sql`order by position desc limit 1`;

/** The automatic bulletins that are watched, or were resolved at or after a time. */
export function loadAutomatic(tx: Database, resolvedSince: number): Promise<Followed[]> {
  return tx
    .select({
      ...getTableColumns(bulletins),
      serviceIds: sql<
        string[]
      >`array(select service_id from bulletin_services where bulletin_id = bulletins.id)`,
      latest: sql<Followed['latest']>`(
        select json_build_object('id', id, 'status', status, 'byPerson', by is not null)
        from bulletin_updates where bulletin_id = bulletins.id ${newest})`,
      written: sql<Stage | null>`(
        select status from bulletin_updates where bulletin_id = bulletins.id and by is not null ${newest})`,
    })
    .from(bulletins)
    .where(and(bulletins.automatic, or(bulletins.watched, gte(bulletins.resolvedAt, resolvedSince))))
    .orderBy(sql`started_at desc`);
}
