import type { Running } from '@/lib/platform/running';
import type { WorkerOptions } from '@/worker/start';
import type { Address } from './listen';

export type Part = { name: 'web'; options: Address } | { name: 'worker'; options: WorkerOptions };

/** Runs web or the worker in this process, on a database that is checked and migrated first. */
export async function startPart(part: Part): Promise<Running> {
  process.title = `kogut ${part.name}`;
  Object.assign(process.env, { NODE_ENV: 'production' });
  const { publicUrlField } = await import('@/lib/platform/server-settings');
  const [urlIssue] = publicUrlField.optional().safeParse(process.env.KOGUT_PUBLIC_URL).error?.issues ?? [];
  if (urlIssue) throw new Error(`KOGUT_PUBLIC_URL ${urlIssue.message}`);

  const { prepareDatabase } = await import('./database');
  const { closeDatabase } = await import('@/lib/platform/database/client');
  await prepareDatabase();
  const running =
    part.name === 'web'
      ? await (await import('./web')).runWeb(part.options)
      : await (await import('@/worker/main')).runWorker(part.options);
  return { stop: () => running.stop().finally(closeDatabase) };
}
