import { z } from 'zod';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { DAY, HOUR, MINUTE } from '@/lib/platform/duration';
import { resolveRange, type RangeQuery, type TimeRange } from '@/lib/platform/range';
import { defineSetting } from '@/lib/platform/settings';
import { ceilTo, floorTo } from '@/lib/platform/storage/align';

/** The buckets that errors and vitals are counted in, coarsest first. */
export const SPANS = [DAY, HOUR, MINUTE];

/** For each span, the UTC midnight before which it has expired. Raising retention does not move it back. */
export const horizonsSetting = defineSetting('report-horizons', z.array(z.number()).default([0, 0, 0]));

const MOST_STEPS = 200;

export interface Bucket {
  span: number;
  start: number;
}

export interface Cover {
  /** What was asked for, with each end widened to the finest buckets still kept there. */
  range: TimeRange;
  /** The fewest that make it up. */
  buckets: Bucket[];
  /** For a chart: its steps, and buckets that each lie within one. */
  chart: { x: number[]; stepMs: number; buckets: Bucket[] };
}

function bucketsOf({ from, to }: TimeRange, longest: number): Bucket[] {
  const buckets: Bucket[] = [];
  for (let start = from; start < to;) {
    const span = SPANS.find((span) => span <= longest && start % span === 0 && start + span <= to)!;
    buckets.push({ span, start });
    start += span;
  }
  return buckets;
}

export async function coverOf(snapshot: Database, query: RangeQuery): Promise<Cover> {
  const asked = resolveRange(query, '24h', now());
  const horizons = await horizonsSetting.readFresh(snapshot);
  const finestAt = (time: number) => SPANS.findLast((_, tier) => time >= horizons[tier]!) ?? DAY;
  const finest = finestAt(asked.from);
  // A range that ends now holds what arrived in this very millisecond.
  const to = query.to ?? asked.to + 1;
  const range = { from: floorTo(asked.from, finest), to: ceilTo(to, finestAt(to)) };
  const stepMs =
    SPANS.findLast((span) => span >= finest && range.to - range.from <= span * MOST_STEPS) ?? DAY;
  const x: number[] = [];
  for (let start = floorTo(range.from, stepMs); start < range.to; start += stepMs) x.push(start);
  return { range, buckets: bucketsOf(range, DAY), chart: { x, stepMs, buckets: bucketsOf(range, stepMs) } };
}

/** A condition on a table's `span` and `start`. */
export function among({ $client: sql }: Database, buckets: Bucket[]) {
  return sql`(span, start) in (select * from unnest(
    ${buckets.map(({ span }) => span)}::int[], ${buckets.map(({ start }) => start)}::bigint[]))`;
}

export async function deleteExpired(tx: Database, table: string, siteId: number, horizons: number[]) {
  const sql = tx.$client;
  for (const [tier, span] of SPANS.entries()) {
    await sql`delete from ${sql(table)} where site_id = ${siteId} and span = ${span} and start < ${horizons[tier]!}`;
  }
}
