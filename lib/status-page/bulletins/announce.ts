import type { Database } from '@/lib/platform/database/client';
import { publish } from '@/lib/platform/live/events';
import { invalidate } from '@/lib/platform/live/invalidate';

export const BULLETINS_TOPIC = 'bulletins';

export async function announceBulletins(tx: Database): Promise<void> {
  await publish(tx, BULLETINS_TOPIC, null);
  await invalidate(tx, null, ['bulletins']);
}
