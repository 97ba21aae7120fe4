import { setupLink } from '@/lib/access/setup';
import type { Running } from '@/lib/platform/running';
import { linkBase } from '@/lib/platform/server-settings';
import { startWorker, type WorkerOptions } from './start';

/** The worker as a process of its own. It prints the setup link, since web may have no terminal. */
export async function runWorker(options: WorkerOptions): Promise<Running> {
  const worker = await startWorker(options);
  // By now kogut.toml is applied, so the link has its public URL.
  const link = await setupLink(await linkBase());
  if (link) process.stdout.write(`Create the first account: ${link}\n`);
  return worker;
}
