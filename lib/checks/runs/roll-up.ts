import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { MINUTE } from '@/lib/platform/duration';
import { floorTo } from '@/lib/platform/storage/align';
import { dropPartitionsBefore } from '@/lib/platform/storage/partitions';
import { inTurn } from '@/lib/platform/storage/transactions';
import { expireDetails } from './details';
import { foldMarks } from './fold';
import { fillableUntil, promote } from './promote';
import { regroupChecks } from './regroup';
import { filledUntil, neededFrom, progressSetting, ROLLUP_LOCK, TIERS } from './tiers';

/** Brings the rollups up to the last whole minute. Reads give the same answers before and after. */
export async function rollUpRuns(): Promise<void> {
  const minute = floorTo(now(), MINUTE);
  while (await inTurn(ROLLUP_LOCK, (tx) => foldMarks(tx, minute)));
  let progress = await progressSetting.readFresh(db());
  for (const tier of progress.length > 0 ? TIERS.slice(1) : []) {
    while (filledUntil(progress, tier.level) < fillableUntil(tier, progress, minute)) {
      progress = await inTurn(ROLLUP_LOCK, (tx) => promote(tx, tier, minute));
    }
  }
  await regroupChecks();
}

export async function expireRuns(): Promise<void> {
  const progress = await progressSetting.readFresh(db());
  for (const tier of TIERS) await dropPartitionsBefore(tier.table, neededFrom(tier, progress, now()));
  await expireDetails();
}
