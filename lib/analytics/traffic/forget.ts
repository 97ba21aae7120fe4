import { eq } from 'drizzle-orm';
import { lock, type Database } from '@/lib/platform/database/client';
import { turnOf } from './roll-up';
import { hitBatches, trafficDays, trafficNames, trafficParts } from './schema';

/** Call it before the site's row is deleted or locked. */
export async function forgetTraffic(tx: Database, siteId: number): Promise<void> {
  await lock(tx, turnOf(siteId));
  for (const table of [hitBatches, trafficParts, trafficDays, trafficNames])
    await tx.delete(table).where(eq(table.siteId, siteId));
}
