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

/** Drops the days that retention has passed, and returns the start of the oldest one kept. */
export async function expireChunks(shelf: Shelf): Promise<number> {
  const keptFrom = floorTo(now() - (await retentionSetting.read())[shelf], DAY);
  if (keptFrom > (await completeFrom(shelf))) await horizonOf(shelf).write(db(), keptFrom);
  await dropPartitionsBefore(CHUNK_TABLES[shelf], keptFrom);
  return keptFrom;
}
