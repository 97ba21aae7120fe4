import { z } from 'zod';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { DAY } from '@/lib/platform/duration';
import { retentionSetting } from '@/lib/platform/server-settings';
import { defineSetting } from '@/lib/platform/settings';
import { floorTo } from '@/lib/platform/storage/align';
import { dropPartitionsBefore } from '@/lib/platform/storage/partitions';
import type { Shelf } from './schema';
import { CHUNK_TABLES } from './shelves';

const horizonOf = (shelf: Shelf) => defineSetting(`series-horizon-${shelf}`, z.number().default(0));

/** From this time on no sample has expired, even if the retention was shorter once. */
export function completeFrom(shelf: Shelf): Promise<number> {
  return horizonOf(shelf).readFresh(db());
}

export async function retainedFrom(shelf: Shelf): Promise<number> {
  return floorTo(now() - (await retentionSetting.read())[shelf], DAY);
}

/** Drops the days that retention has passed, but none that rollups are still to be made from. */
export async function expireChunks(shelf: Shelf, neededFrom: number): Promise<void> {
  const keptFrom = Math.min(await retainedFrom(shelf), neededFrom);
  if (keptFrom > (await completeFrom(shelf))) await horizonOf(shelf).write(db(), keptFrom);
  await dropPartitionsBefore(CHUNK_TABLES[shelf], keptFrom);
}
