import { now } from '@/lib/platform/clock';
import { MINUTE } from '@/lib/platform/duration';

/** Uses are recorded to the minute, so that most requests write nothing. */
export function isUseNews(recordedAt: number | null): boolean {
  return recordedAt === null || now() - recordedAt >= MINUTE;
}
