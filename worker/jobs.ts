import { pruneSessions } from '@/lib/access/end-sessions';
import { pruneSignInLimits } from '@/lib/access/sign-in-limit';
import { pruneIncidents } from '@/lib/incidents/prune';
import { pruneEvents } from '@/lib/platform/live/events';
import { pruneWorkers } from '@/lib/platform/workers/presence';

export interface Job {
  name: string;
  /** A node-cron expression, with seconds first. */
  schedule: string;
  /** May run on several workers at once. */
  run: () => Promise<unknown>;
}

export const jobs: Job[] = [
  { name: 'prune events', schedule: '40 * * * * *', run: pruneEvents },
  { name: 'prune incidents', schedule: '45 27 3 * * *', run: pruneIncidents },
  { name: 'prune workers', schedule: '45 7 * * * *', run: pruneWorkers },
  { name: 'prune sessions', schedule: '45 17 * * * *', run: pruneSessions },
  { name: 'prune sign-in limits', schedule: '45 */10 * * * *', run: pruneSignInLimits },
];
