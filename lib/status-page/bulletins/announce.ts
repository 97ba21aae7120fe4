import type { Database } from '@/lib/platform/database/client';
import { invalidate } from '@/lib/platform/live/invalidate';

export function announceBulletins(tx: Database): Promise<void> {
  return invalidate(tx, null, ['bulletins']);
}
