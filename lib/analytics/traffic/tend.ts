import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { MINUTE } from '@/lib/platform/duration';
import { invalidate } from '@/lib/platform/live/invalidate';
import { readBacklogs, rollUpBacklog } from './roll-up';

// Rolling up rewrites the whole day, so it waits until there is about as much as a read can add unnoticed.
const DUE_BYTES = 128 * 1024;
const DUE_AFTER_MS = 5 * MINUTE;

let announced = new Set<string>();

/** Tells open panels of new hits, and rolls up the sites that are due. With no hits it is one query. */
export async function tendTraffic(): Promise<void> {
  const backlogs = await readBacklogs(db());
  const states = backlogs.map(({ siteId, lastId, bytes }) => `${siteId} ${lastId} ${bytes}`);
  const changed = backlogs.filter((_, i) => !announced.has(states[i]!));
  for (const projectId of new Set(changed.map((backlog) => backlog.projectId)))
    if (projectId) await invalidate(db(), projectId, ['analytics']);
  announced = new Set(states);
  for (const backlog of backlogs) {
    if (backlog.bytes >= DUE_BYTES || backlog.firstTs <= now() - DUE_AFTER_MS) await rollUpBacklog(backlog);
  }
}
