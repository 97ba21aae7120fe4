import { startImpacts } from '@/lib/analytics/impact/start';
import { startChecks } from '@/lib/checks/engine/start';
import { startHeartbeats } from '@/lib/checks/heartbeats/start';
import { startHostedChecks } from '@/lib/checks/hosted/start';
import { watchConfig } from '@/lib/config/watch';
import { startRewording } from '@/lib/diagnosis/ai/start';
import { diagnose } from '@/lib/diagnosis/diagnose';
import { startDiagnosing } from '@/lib/diagnosis/incidents/start';
import { startRules } from '@/lib/health/rules/start';
import { startObjectives } from '@/lib/health/slo/start';
import { loadHosted } from '@/lib/hosts/alerts/hosted';
import { startHostAlerts } from '@/lib/hosts/alerts/round';
import { startReconciler } from '@/lib/incidents/reconcile/start';
import { rewindWaits } from '@/lib/incidents/rewind-waits';
import { startOutbox } from '@/lib/notify/outbox/start';
import { watchClockSteps } from '@/lib/platform/clock-steps';
import { newId } from '@/lib/platform/ids';
import { log } from '@/lib/platform/log';
import type { Running } from '@/lib/platform/running';
import { startSavingCounters } from '@/lib/platform/status/counters';
import { startAnsweringCalls } from '@/lib/platform/workers/calls';
import { startPresence } from '@/lib/platform/workers/presence';
import { outboxHandlers } from '@/lib/root/outbox-handlers';
import { callHandlers } from '@/lib/root/worker-calls';
import { startBulletins } from '@/lib/status-page/bulletins/automatic/start';
import { startWatchdogCalls } from '@/lib/watchdog/start-calls';
import { watchDatabase } from '@/lib/watchdog/watch-database';
import { startJobs } from './cron';
import { jobs } from './jobs';

export interface WorkerOptions {
  /** A worker without a file leaves the configuration as it is. */
  configPath?: string;
  /** Used without `configPath`, from whenever a file appears there. */
  optionalConfigPath?: string;
}

export async function startWorker(options: WorkerOptions): Promise<Running> {
  const workerId = newId();
  const parts: Running[] = [];
  const configPath = options.configPath ?? options.optionalConfigPath;
  if (configPath) parts.push(await watchConfig(configPath, { optional: !options.configPath }));
  parts.push(await startPresence(workerId));
  parts.push(startSavingCounters());
  parts.push(await startOutbox(workerId, outboxHandlers));
  parts.push(await startDiagnosing(diagnose), await startRewording());
  parts.push(await startReconciler(loadHosted));
  parts.push(watchClockSteps('waits', rewindWaits));
  parts.push(await startImpacts());
  parts.push(await startBulletins());
  const engine = await startChecks(workerId);
  parts.push(engine, await startWatchdogCalls(engine), await watchDatabase(workerId));
  parts.push(await startHeartbeats());
  parts.push(await startHostedChecks());
  parts.push(await startRules(workerId));
  parts.push(startHostAlerts());
  parts.push(startObjectives());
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
