import { newId } from '@/lib/platform/ids';
import { log } from '@/lib/platform/log';
import type { Running } from '@/lib/platform/running';
import { startAnsweringCalls } from '@/lib/platform/workers/calls';
import { startPresence } from '@/lib/platform/workers/presence';
import { callHandlers } from '@/lib/root/worker-calls';
import { startJobs } from './cron';
import { jobs } from './jobs';

export interface WorkerOptions {
  /** A worker without a file leaves the configuration as it is. */
  configPath?: string;
}

export async function startWorker(options: WorkerOptions): Promise<Running> {
  const workerId = newId();
  const parts: Running[] = [];
  parts.push(await startPresence(workerId));
  parts.push(await startAnsweringCalls(workerId, callHandlers));
  parts.push(startJobs(jobs));
  return {
    async stop() {
      for (const part of parts.reverse()) {
        await part
          .stop()
          .catch((err: unknown) => log.error({ err }, 'a part of the worker did not stop cleanly'));
      }
    },
  };
}
