import { getTableName } from 'drizzle-orm';
import type { Sql } from 'postgres';
import type { Database } from '@/lib/platform/database/client';
import type { TimeRange } from '@/lib/platform/range';
import { floorTo } from '@/lib/platform/storage/align';
import { forEachPaced } from '@/lib/platform/storage/pace';
import { ensurePartitions } from '@/lib/platform/storage/partitions';
import { decodeChunks, encodeChunk } from '../chunk';
import { sliceSamples } from '../samples';
import { countOf, mapParts, PARTS, spansOf, type Buckets, type Part } from './buckets';
import { DAYS, HOURS, startOf, type Tier } from './tiers';

const tableOf = (sql: Sql, tier: Tier) => sql(getTableName(tier.table));

/** The whole rows that have buckets after `from`, up to and with `to`. */
export async function readRows<Read extends Part>(
  database: Database,
  tier: Tier,
  ids: number[],
  { from, to }: TimeRange,
  wanted: readonly Read[],
): Promise<Map<number, Buckets<Read>>> {
  const found = new Map<number, Buckets<Read>>();
  if (from >= to) return found;
  const parts = [...new Set(['tally', 'last', ...wanted] as const)];
  const rows = await database.$client.unsafe<({ id: number; count: number } & Record<Part, Buffer>)[]>(
    `select id, joined.* from unnest($1::int[]) as id, lateral (
      select sum(buckets) as count, ${parts.map((part) => `string_agg(${part}, '') as ${part}`).join()}
      from (
        select * from ${getTableName(tier.table)} where series_id = id and start >= $2 and start < $3 order by start
      ) as ordered
    ) as joined where count > 0`,
    [ids, floorTo(from, tier.rowMs), to],
  );
  await forEachPaced(rows, (row) =>
    found.set(
      row.id,
      mapParts(parts, (part) => decodeChunks(row[part], row.count)),
    ),
  );
  return found;
}

/** Each series' buckets must fill whole rows, as they replace those that are stored. */
export async function writeRows(tx: Database, tier: Tier, bySeries: Map<number, Buckets>): Promise<void> {
  const sql = tx.$client;
  const rows: { id: number; buckets: Buckets; samples: number; data: Buffer[] }[] = [];
  await forEachPaced(bySeries, ([id, all]) => {
    for (const [start, end] of spansOf(all.last.times, tier.rowMs)) {
      const buckets = mapParts(PARTS, (part) => sliceSamples(all[part], start, end));
      const data = PARTS.map((part) => encodeChunk(buckets[part]));
      rows.push({ id, buckets, samples: countOf(all, start, end), data });
    }
  });
  const starts = rows.map(({ buckets }) => startOf(buckets.last.times[0]!, tier.rowMs));
  const column = (part: Part) => sql`${rows.map((row) => row.data[PARTS.indexOf(part)]!)}::bytea[]`;
  await ensurePartitions(tx, tier.table, starts);
  await sql`
    insert into ${tableOf(sql, tier)}
      (start, series_id, first_ts, last_ts, samples, buckets, tally, first, last, sum, min, max)
    select * from unnest(
      ${starts}::bigint[],
      ${rows.map((row) => row.id)}::int[],
      ${rows.map((row) => row.buckets.first.times[0]!)}::bigint[],
      ${rows.map((row) => row.buckets.last.times.at(-1)!)}::bigint[],
      ${rows.map((row) => row.samples)}::bigint[],
      ${rows.map((row) => row.buckets.last.times.length)}::int[],
      ${column('tally')}, ${column('first')}, ${column('last')}, ${column('sum')}, ${column('min')}, ${column('max')})
    on conflict (series_id, start) do update set
      first_ts = excluded.first_ts, last_ts = excluded.last_ts, samples = excluded.samples,
      buckets = excluded.buckets, tally = excluded.tally, first = excluded.first, last = excluded.last,
      sum = excluded.sum, min = excluded.min, max = excluded.max`;
}

export async function deleteRollups(tx: Database, ids: number[]): Promise<void> {
  for (const tier of [HOURS, DAYS])
    await tx.$client`delete from ${tableOf(tx.$client, tier)} where series_id = any(${ids}::int[])`;
}
