import { pruneEvents } from '@/lib/platform/live/events';

export interface Job {
  name: string;
  /** A node-cron expression, with seconds first. */
  schedule: string;
  /** May run on several workers at once. */
  run: () => Promise<unknown>;
}

export const jobs: Job[] = [{ name: 'prune events', schedule: '40 * * * * *', run: pruneEvents }];
