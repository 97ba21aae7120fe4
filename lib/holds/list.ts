import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import type { TimeRange } from '@/lib/platform/range';
import { requireService } from '@/lib/services/find';
import type { HoldRow } from './contracts';
import { covers, findHolds, type HostNames, type ScopedHold } from './find';
import { windowAt, windowsBetween } from './windows';

interface Subject {
  service?: string;
  host?: string;
}

async function coverTest(projectIds: string[], { service, host }: Subject) {
  if (!service) return (hold: ScopedHold) => covers(hold, hold.projectId, null, host);
  const { id, projectId } = await requireService(db(), projectIds, service);
  return (hold: ScopedHold) => covers(hold, projectId, id);
}

export async function currentHolds(
  projectIds: string[],
  hostNames: HostNames,
  subject: Subject = {},
): Promise<HoldRow[]> {
  const at = now();
  const isWanted = (subject.service ?? subject.host) ? await coverTest(projectIds, subject) : () => true;
  const wanted = (await findHolds(db(), projectIds, at)).filter(isWanted);
  const watched = new Map<string, Set<string | null>>();
  for (const { scope, projectId } of wanted) {
    if (scope === 'host' && !watched.has(projectId))
      watched.set(projectId, new Set(await hostNames(db(), projectId)));
  }
  const rows = wanted.flatMap((hold) => {
    const window = hold.archivedAt === null && windowAt(hold, at);
    if (!window) return [];
    const isOfHost = hold.scope === 'host' && watched.get(hold.projectId)?.has(hold.name);
    const unmatched = hold.scope !== 'all' && hold.serviceIds.length === 0 && !isOfHost;
    return [
      {
        ...hold,
        project: hold.projectId,
        window,
        active: window.starts <= at,
        unmatched,
        managed: hold.source === 'file',
      },
    ];
  });
  return rows.sort((a, b) => a.window.starts - b.window.starts);
}

/** Each from when it was saved, since runs that were stored by then stay as they are. */
export async function pastMaintenance(projectIds: string[], range: TimeRange, subject: Subject = {}) {
  const isWanted = await coverTest(projectIds, subject);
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
