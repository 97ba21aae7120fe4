import { setImmediate } from 'node:timers/promises';
import { eq } from 'drizzle-orm';
import { db, lock, type Database } from '@/lib/platform/database/client';
import { forEachPaced } from '@/lib/platform/storage/pace';
import { inTurn } from '@/lib/platform/storage/transactions';
import { sites } from '../sites/schema';
import { encodeQuarters } from './scan/quarters';
import { select } from './scan/select';
import { LISTS, Tally } from './scan/tally';
import { addHits } from './store/add-hits';
import { decodeBatches, renumber, type Batch } from './store/batch';
import { encodeColumn } from './store/column';
import { dealHits, readDays, readParts, saveDay, type Day, type Parts } from './store/days';
import { idLimitOf, storeNames } from './store/names';
import { COLUMNS, decodeVisits, rawPart } from './store/visits';

const STEP_BYTES = 1024 * 1024;
const STEP_ROWS = 10_000;

/** Whoever changes a site's days or names holds the lock of this name. */
export const turnOf = (siteId: number) => `traffic of site ${siteId}`;

async function rewriteDay(tx: Database, siteId: number, day: Day, idLimit: number): Promise<void> {
  const stored = await readParts(tx, siteId, [[day, COLUMNS.map(rawPart)]]);
  const visits = await addHits(decodeVisits(stored.get(day.from)), day, COLUMNS);
  await setImmediate();
  const selection = select(visits, day.from, day, {});
  const { total, data } = encodeQuarters(selection, day);
  const parts: Parts = new Map([['quarters', data]]);
  await forEachPaced(COLUMNS, (column) => parts.set(rawPart(column), encodeColumn(visits[column])));
  await forEachPaced(LISTS, (list) => {
    const tally = new Tally(idLimit);
    tally.add(selection, list);
    parts.set(list, tally.encode());
  });
  await saveDay(tx, siteId, day, total, parts);
}

/** Moves the site's oldest batches into its days, and tells whether any up to `lastId` were there. */
async function rollUpStep(tx: Database, siteId: number, lastId: number): Promise<boolean> {
  const batches = await tx.$client<(Batch & { lastTs: number })[]>`
    with taken as (
      delete from hit_batches where id = any(array(
        select id from (
          select id, sum(length(data)) over (order by id) - length(data) as bytes_before
          from hit_batches where site_id = ${siteId} and id <= ${lastId} order by id limit ${STEP_ROWS}
        ) as oldest where bytes_before < ${STEP_BYTES}))
      returning *)
    select first_ts as "firstTs", last_ts as "lastTs", names, data from taken order by id`;
  if (batches.length === 0) return false;
  const [site] = await tx.select({ timezone: sites.timezone }).from(sites).where(eq(sites.id, siteId));
  if (!site) return true;
  const from = Math.min(...batches.map((batch) => batch.firstTs));
  const to = Math.max(...batches.map((batch) => batch.lastTs));
  const { hits, names } = await decodeBatches(batches);
  const numbering = await storeNames(tx, siteId, names, to);
  renumber(hits, numbering.ids);
  const days = await readDays(tx, siteId, { from, to });
  dealHits(days, hits, site.timezone);
  for (const day of days) if (day.fresh.length > 0) await rewriteDay(tx, siteId, day, idLimitOf(numbering));
  return true;
}

/** Rolls up all of a site's hits within the caller's transaction. */
export async function rollUpWithin(tx: Database, siteId: number): Promise<void> {
  await lock(tx, turnOf(siteId));
  const lastId = (await readBacklogs(tx)).find((backlog) => backlog.siteId === siteId)?.lastId ?? 0;
  while (await rollUpStep(tx, siteId, lastId));
}

interface Backlog {
  siteId: number;
  /** Null once the site is deleted. */
  projectId: string | null;
  lastId: number;
  firstTs: number;
  bytes: number;
}

export async function readBacklogs(database: Database): Promise<Backlog[]> {
  return database.$client<Backlog[]>`
    select site_id as "siteId", (select project_id from sites where id = site_id) as "projectId",
      max(id) as "lastId", min(first_ts) as "firstTs", sum(length(data)) as bytes
    from hit_batches group by site_id`;
}

export async function rollUpBacklog({ siteId, lastId }: Backlog): Promise<void> {
  while (await inTurn(turnOf(siteId), (tx) => rollUpStep(tx, siteId, lastId)));
}

/** Rolls up every hit that is committed by now. */
export async function rollUpTraffic(): Promise<void> {
  for (const backlog of await readBacklogs(db())) await rollUpBacklog(backlog);
}
