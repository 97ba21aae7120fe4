import type { Database } from '@/lib/platform/database/client';
import { deleteExpired } from '../tiers/cover';
import { vitalsQueue } from './fold';

export async function forgetVitals(tx: Database, siteId: number): Promise<void> {
  await vitalsQueue.hold(tx, siteId);
  for (const table of ['vital_reports', 'vital_pages', 'vital_totals', 'vital_paths']) {
    await tx.$client`delete from ${tx.$client(table)} where site_id = ${siteId}`;
  }
}

export async function expireVitals(tx: Database, siteId: number, horizons: number[]): Promise<void> {
  await vitalsQueue.hold(tx, siteId);
  await deleteExpired(tx, 'vital_pages', siteId, horizons);
  await deleteExpired(tx, 'vital_totals', siteId, horizons);
  await tx.$client`delete from vital_paths where site_id = ${siteId} and last_day < ${horizons[0]!}`;
}
