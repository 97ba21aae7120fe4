import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { DAY } from '@/lib/platform/duration';
import { retentionSetting } from '@/lib/platform/server-settings';
import { floorTo } from '@/lib/platform/storage/align';
import { inTurn } from '@/lib/platform/storage/transactions';
import { expireErrors } from './errors/forget';
import { sites } from './sites/schema';
import { horizonsSetting } from './tiers/cover';
import { expireVitals } from './vitals/forget';

/** Expires errors and vitals. The horizons move first, so that no read counts on what is being deleted. */
export async function expireReports(): Promise<void> {
  const horizons = await inTurn('report horizons', async (tx) => {
    const { pageViewsMs } = await retentionSetting.readFresh(tx);
    const before = await horizonsSetting.readFresh(tx);
    const kept = [Math.max(400 * DAY, pageViewsMs), pageViewsMs, DAY];
    const moved = kept.map((ms, tier) => Math.max(before[tier]!, floorTo(now() - ms, DAY)));
    await horizonsSetting.write(tx, moved);
    return moved;
  });
  for (const { id } of await db().select({ id: sites.id }).from(sites)) {
    await inTurn('expire reports', (tx) => expireErrors(tx, id, horizons));
    await inTurn('expire reports', (tx) => expireVitals(tx, id, horizons));
  }
}
