import type { Database } from '@/lib/platform/database/client';
import { invalidate } from '@/lib/platform/live/invalidate';

export async function invalidateIncidents(tx: Database, projectId: string, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  await invalidate(tx, projectId, ['incidents', 'overview', ...ids.map((id) => `incident:${id}`)]);
}
