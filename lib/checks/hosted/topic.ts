import type { Database } from '@/lib/platform/database/client';
import { publish } from '@/lib/platform/live/events';

/** Says that what some hosts have to do has changed. */
export const ASSIGNMENTS = 'assignments';
/** Says that an agent is declaring command checks. */
export const DECLARATIONS = 'declarations';

export const hostKey = (projectId: string, name: string) => `${projectId}/${name}`;

export async function wakeAgents(tx: Database, touched: { projectId: string; hostName: string | null }[]) {
  const keys = touched.flatMap(({ projectId, hostName }) => (hostName ? [hostKey(projectId, hostName)] : []));
  if (keys.length > 0) await publish(tx, ASSIGNMENTS, null, [...new Set(keys)]);
}
