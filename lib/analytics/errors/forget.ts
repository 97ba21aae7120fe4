import type { Database } from '@/lib/platform/database/client';
import { DAY } from '@/lib/platform/duration';
import { deleteExpired } from '../tiers/cover';
import { deleteGroups } from './evict';
import { errorQueue } from './fold';
import { forgetWarnings } from './warnings';

async function groupsOf(tx: Database, siteId: number) {
  await errorQueue.hold(tx, siteId);
  return tx.$client<
    { id: string; last_seen: number }[]
  >`select id, last_seen from error_groups where site_id = ${siteId}`;
}

export async function forgetErrors(tx: Database, siteId: number): Promise<void> {
  await deleteGroups(
    tx,
    (await groupsOf(tx, siteId)).map(({ id }) => id),
  );
  await tx.$client`delete from error_reports where site_id = ${siteId}`;
  await forgetWarnings(tx, siteId);
}

export async function expireErrors(tx: Database, siteId: number, horizons: number[]): Promise<void> {
  const [days = 0, raw = 0] = horizons;
  const groups = await groupsOf(tx, siteId);
  const ids = groups.map(({ id }) => id);
  await deleteGroups(
    tx,
    groups.filter((group) => group.last_seen < days).map(({ id }) => id),
  );
  await deleteExpired(tx, 'error_counts', siteId, horizons);
  await tx.$client`delete from error_occurrences where group_id = any(${ids}::text[]) and ts < ${raw}`;
  await tx.$client`
    delete from error_visitors where group_id = any(${ids}::text[]) and last_at < ${raw}
      and (last_at < ${days} or first_at / ${DAY} = last_at / ${DAY})`;
  await tx.$client`
    update error_visitors set visitor = null, minutes = array[first_at, last_at]
    where site_id = ${siteId} and last_at > first_at and last_at < ${raw} and visitor is not null`;
}
