import { pruneSessions } from '@/lib/access/end-sessions';
import { pruneSignInLimits } from '@/lib/access/sign-in-limit';
import { pruneChanges } from '@/lib/changes/prune';
import { pruneCheckChanges } from '@/lib/checks/changes';
import { pruneHolds } from '@/lib/holds/prune';
import { pruneDowntimes } from '@/lib/checks/heartbeats/downtime';
import { pruneIncidents } from '@/lib/incidents/prune';
import { expireRuns, rollUpRuns } from '@/lib/checks/runs/roll-up';
import { pruneEvents } from '@/lib/platform/live/events';
import { pruneReceipts } from '@/lib/platform/storage/receipts';
import { pruneWorkers } from '@/lib/platform/status/worker-reports';
import { compactSeries } from '@/lib/series/compact';
import { pruneSubscriptions } from '@/lib/status-page/subscribers/subscription';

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
  { name: 'roll up runs', schedule: '5 * * * * *', run: rollUpRuns },
  { name: 'compact series', schedule: '25 */5 * * * *', run: compactSeries },
  { name: 'expire runs', schedule: '50 12,42 * * * *', run: expireRuns },
  { name: 'prune receipts', schedule: '50 27 * * * *', run: pruneReceipts },
  { name: 'prune check changes', schedule: '45 37 3 * * *', run: pruneCheckChanges },
  { name: 'prune changes', schedule: '45 41 3 * * *', run: pruneChanges },
  { name: 'prune holds', schedule: '45 47 3 * * *', run: pruneHolds },
  { name: 'prune downtimes', schedule: '45 39 3 * * *', run: pruneDowntimes },
  { name: 'prune workers', schedule: '45 7 * * * *', run: pruneWorkers },
  { name: 'prune subscriptions', schedule: '45 22 * * * *', run: pruneSubscriptions },
  { name: 'prune sessions', schedule: '45 17 * * * *', run: pruneSessions },
  { name: 'prune sign-in limits', schedule: '45 */10 * * * *', run: pruneSignInLimits },
];
