import { lock, transaction, type Database } from '@/lib/platform/database/client';

/** Whatever changes a project's incidents, or queues messages about them, takes its turn here. */
export function withIncidentsLocked<T>(projectId: string, work: (tx: Database) => Promise<T>): Promise<T> {
  return transaction(async (tx) => {
    await lock(tx, `incidents:${projectId}`);
    return work(tx);
  });
}
