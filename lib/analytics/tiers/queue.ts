import { getTableName } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import { db, lock, type Database } from '@/lib/platform/database/client';
import { invalidate } from '@/lib/platform/live/invalidate';
import { into, type Part, type Sink } from '@/lib/platform/storage/sink';
import { inTurn } from '@/lib/platform/storage/transactions';

const BATCH = 5000;

/**
 * Reports wait in a table until they are folded into rollups: by the worker, or by a read of their site,
 * which is therefore always current.
 */
export function reportQueue<Report extends { siteId: number }>(
  table: PgTable,
  fold: (tx: Database, siteId: number, reports: Report[]) => Promise<void>,
) {
  const name = getTableName(table);
  const lockOf = (siteId: number) => `${name} of ${siteId}`;
  const sink: Sink<{ siteId: number; json: string }> = {
    name,
    sizeOf: ({ json }) => 64 + json.length,
    insert: (sql, rows) => sql`
      insert into ${sql(name)} (site_id, report)
      select * from unnest(${rows.map((row) => row.siteId)}::int[], ${rows.map((row) => row.json)}::text[])`,
  };

  async function foldBatch(
    tx: Database,
    siteId: number,
    lastId: number,
    announce: boolean,
  ): Promise<boolean> {
    const sql = tx.$client;
    const taken = await sql<{ report: string }[]>`
      delete from ${sql(name)} where site_id = ${siteId} and id = any(array(
        select id from ${sql(name)} where site_id = ${siteId} and id <= ${lastId} order by id limit ${BATCH}))
      returning report`;
    const [site] = await sql<{ project_id: string }[]>`select project_id from sites where id = ${siteId}`;
    const reports = taken.map(({ report }) => JSON.parse(report) as Report);
    if (site && reports.length > 0) {
      await fold(tx, siteId, reports);
      if (announce) await invalidate(tx, site.project_id, ['analytics']);
    }
    return taken.length === BATCH;
  }

  return {
    part: (report: Report): Part => into(sink, [{ siteId: report.siteId, json: JSON.stringify(report) }]),

    /** Folds what waits now. For one site it tells no panel, since each read would then cause the next. */
    async drain(siteId?: number): Promise<void> {
      const sql = db().$client;
      const waiting = await sql<{ site: number; last: number }[]>`
        select site_id as site, max(id) as last from ${sql(name)}
        ${siteId === undefined ? sql`` : sql`where site_id = ${siteId}`} group by site_id`;
      for (const { site, last } of waiting) {
        while (await inTurn(lockOf(site), (tx) => foldBatch(tx, site, last, siteId === undefined)));
      }
    },

    /** Keeps folds of the site out until the transaction ends. */
    hold: (tx: Database, siteId: number) => lock(tx, lockOf(siteId)),
  };
}
