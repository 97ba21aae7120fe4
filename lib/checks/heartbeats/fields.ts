import { z } from 'zod';
import { DAY, SECOND } from '@/lib/platform/duration';
import { duration, line } from '@/lib/platform/fields';

export const heartbeatFields = z.strictObject({
  kind: z.literal('heartbeat'),
  everyMs: duration(SECOND, 366 * DAY).nullish(),
  cron: line(200).nullish(),
  timezone: line(100).nullish(),
  graceMs: duration(SECOND, 366 * DAY).nullish(),
  retries: z.int().min(0).max(10).nullish(),
});
