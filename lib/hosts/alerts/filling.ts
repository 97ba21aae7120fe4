import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { DAY } from '@/lib/platform/duration';
import type { HostAlerts } from '../fields';
import type { Disk } from '../frames/fields';
import { isIgnoredMount } from '../thresholds';
import type { Memory } from './examine';
import { forecast } from './forecast';

const FORESEEN_MS = 14 * DAY;

export function firstToFill(
  disks: Disk[],
  growth: Memory['growth'],
  thresholds: HostAlerts,
  at: number,
): Memory['filling'] {
  if (thresholds.disk === null) return undefined;
  const filling = disks.flatMap(({ mount, available }) => {
    const pace = growth[mount];
    if (!pace || isIgnoredMount(mount, thresholds.ignoreMounts)) return [];
    const soon = forecast(pace, available);
    // A few hours' growth says nothing of next week.
    const fullInMs = soon.reach <= 1 ? soon.inMs : available / pace.slow;
    return fullInMs <= FORESEEN_MS ? [{ mount, fullAt: Math.round(at + fullInMs) }] : [];
  });
  return filling.sort((a, b) => a.fullAt - b.fullAt)[0];
}

/** Soonest first, one for each host that reports. */
export async function readFillingDisks(projectIds: string[], limit: number) {
  const rows = await db().$client<{ project: string; host: string; mount: string; fullAt: number }[]>`
    select hosts.project_id as project, name as host,
      memory #>> '{filling,mount}' as mount, (memory #>> '{filling,fullAt}')::bigint as "fullAt"
    from hosts join host_watches using (id)
    where hosts.project_id = any(${projectIds}::text[]) and archived_at is null and silence is null
      and (memory #>> '{filling,fullAt}')::bigint > ${now()}
    order by "fullAt", name limit ${limit}`;
  return [...rows];
}
