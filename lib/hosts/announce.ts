import type { Database } from '@/lib/platform/database/client';
import { invalidate } from '@/lib/platform/live/invalidate';

export function announceHosts(tx: Database, projectId: string, names: string[]): Promise<void> {
  return invalidate(tx, projectId, ['hosts', ...names.map((name) => `host:${name}`)]);
}
