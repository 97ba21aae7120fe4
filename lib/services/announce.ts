import type { Database } from '@/lib/platform/database/client';
import { publish } from '@/lib/platform/live/events';

/** The settings of a service may have changed, such as whether it is public. */
export const SERVICES_TOPIC = 'services';

export function announceServices(tx: Database, projectId: string | null): Promise<void> {
  return publish(tx, SERVICES_TOPIC, projectId);
}
