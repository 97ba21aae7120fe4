import { z } from 'zod';
import { now } from '@/lib/platform/clock';
import { HOUR } from '@/lib/platform/duration';
import { retentionSetting } from '@/lib/platform/server-settings';
import { defineSetting } from '@/lib/platform/settings';

export const metricsSchema = z.strictObject({
  maxSeries: z.int().min(1).max(100_000_000).default(1_000_000).describe('Active series in each project'),
});
export const metricsSetting = defineSetting('metrics', metricsSchema.prefault({}));

export async function oldestAccepted(): Promise<number> {
  return Math.max(0, now() - (await retentionSetting.read()).metricsMs);
}

export function newestAccepted(): number {
  return now() + HOUR;
}
