import cron from 'node-cron';
import { watchClockSteps } from '@/lib/platform/clock-steps';
import { log } from '@/lib/platform/log';
import type { Running } from '@/lib/platform/running';
import type { Job } from './jobs';

export function startJobs(jobs: Job[]): Running {
  const inHand = new Map<string, Promise<unknown>>();

  function trigger({ name, run }: Job) {
    if (inHand.has(name)) return;
    const work = run()
      .catch((err: unknown) => log.error({ err, job: name }, 'a job failed and will run again'))
      .finally(() => inHand.delete(name));
    inHand.set(name, work);
  }

  const tasks = jobs.map((job) => {
    const task = cron.schedule(job.schedule, () => trigger(job), { name: job.name, timezone: 'UTC' });
    task.on('execution:missed', () => trigger(job));
    return task;
  });

  // After a step back a task would wait for the time that it had planned. After one ahead it would go through
  // each time that it missed, which holds up the checks.
  const steps = watchClockSteps('job schedules', async (stepMs) => {
    for (const task of tasks) {
      await task.stop();
      await task.start();
    }
    if (stepMs > 0) jobs.forEach(trigger);
  });

  return {
    async stop() {
      await steps.stop();
      for (const task of tasks) await task.destroy();
      await Promise.all(inHand.values());
    },
  };
}
