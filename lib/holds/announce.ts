import type { Database } from '@/lib/platform/database/client';
import { publish } from '@/lib/platform/live/events';
import { invalidate } from '@/lib/platform/live/invalidate';

/** A hold, or what one covers, has changed. A window that opens or ends on time is not announced. */
export const HOLDS_TOPIC = 'holds';

export async function announceHolds(tx: Database, projectId: string | null): Promise<void> {
  await publish(tx, HOLDS_TOPIC, projectId);
  await invalidate(tx, projectId, ['holds', 'settings', 'incidents']);
}
