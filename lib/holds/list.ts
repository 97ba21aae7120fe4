import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import type { TimeRange } from '@/lib/platform/range';
import { requireService } from '@/lib/services/find';
import type { HoldRow } from './contracts';
import { covers, findHolds, type ScopedHold } from './find';
import { windowAt, windowsBetween } from './windows';

async function coverTest(projectIds: string[], serviceName: string) {
  const { id, projectId } = await requireService(db(), projectIds, serviceName);
  return (hold: ScopedHold) => covers(hold, projectId, id);
}

export async function currentHolds(projectIds: string[], service?: string): Promise<HoldRow[]> {
  const at = now();
  const isWanted = service ? await coverTest(projectIds, service) : () => true;
  const rows = (await findHolds(db(), projectIds, at)).filter(isWanted).flatMap((hold) => {
    const window = hold.archivedAt === null && windowAt(hold, at);
    if (!window) return [];
    const unmatched = hold.scope !== 'all' && hold.serviceIds.length === 0;
    return [{ ...hold, window, active: window.starts <= at, unmatched, managed: hold.source === 'file' }];
  });
  return rows.sort((a, b) => a.window.starts - b.window.starts);
}

/** Each from when it was saved, since runs that were stored by then stay as they are. */
export async function pastMaintenance(projectIds: string[], range: TimeRange, service?: string) {
  const isWanted = service
    ? await coverTest(projectIds, service)
    : ({ scope }: ScopedHold) => scope === 'all';
  const to = Math.min(range.to, now());
  const windows = (await findHolds(db(), projectIds, range.from, 'maintenance'))
    .filter(isWanted)
    .flatMap((hold) =>
      windowsBetween(hold, Math.max(range.from, hold.savedAt), to).map(({ starts, ends }) => ({
        from: Math.max(starts, hold.savedAt),
        to: ends,
        reason: hold.reason,
      })),
    );
  return windows.filter(({ from }) => from <= to).sort((a, b) => a.from - b.from);
}
