import { log } from '@/lib/platform/log';

/** The log is kept beside a change, and its failure must neither undo that nor report it as failed. */
export async function safely<T>(action: string, work: () => Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (err) {
    log.error({ err, action }, 'the audit log misses a change');
    return undefined;
  }
}
