import cron from 'node-cron';
import { watchStepsBack } from '@/lib/platform/clock-steps';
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

  // Each task would wait for the time that it had planned.
  const steps = watchStepsBack('job schedules', async () => {
    for (const task of tasks) {
      await task.stop();
      await task.start();
    }
  });

  return {
    async stop() {
      await steps.stop();
      for (const task of tasks) await task.destroy();
      await Promise.all(inHand.values());
    },
  };
}
