import { lacksWayToAdmin, setupLink } from '@/lib/access/setup';
import type { Running } from '@/lib/platform/running';
import { linkBase } from '@/lib/platform/server-settings';
import { startWorker, type WorkerOptions } from './start';

/** The worker as a process of its own. It prints the setup link, since web may have no terminal. */
export async function runWorker(options: WorkerOptions): Promise<Running> {
  const worker = await startWorker(options);
  // By now kogut.toml is applied, so the link has its public URL.
  const link = await setupLink(await linkBase());
  if (link) process.stdout.write(`Create the first account: ${link}\n`);
  if (await lacksWayToAdmin()) {
    process.stdout.write(
      'Passwords are off and there is no admin. In kogut.toml, set admin_groups, or add an [[auth.user]] with role = "admin".\n',
    );
  }
  return worker;
}
