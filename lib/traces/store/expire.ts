import { now } from '@/lib/platform/clock';
import { retentionSetting } from '@/lib/platform/server-settings';
import { dropPartitionsBefore } from '@/lib/platform/storage/partitions';
import { spanBatches, spanTraces } from './schema';

export async function oldestSpanTime(): Promise<number> {
  return Math.max(0, now() - (await retentionSetting.read()).tracesMs);
}

export async function expireSpans(): Promise<void> {
  const cutoff = await oldestSpanTime();
  await dropPartitionsBefore(spanTraces, cutoff);
  await dropPartitionsBefore(spanBatches, cutoff);
}
