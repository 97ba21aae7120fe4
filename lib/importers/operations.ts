import { lock, transaction } from '@/lib/platform/database/client';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { savePageSettings } from '@/lib/status-page/settings/save';
import { readPageSettings } from '@/lib/status-page/settings/stored';
import { addChannels, addChecks, addMaintenance, addServices, type Adding } from './add';
import { importThings } from './contracts';

async function nameStatusPage({ tx, skipped }: Adding, title: string, isLimited: boolean): Promise<void> {
  const { source, ...page } = await readPageSettings(tx);
  const skip = (reason: string) => skipped.push({ what: "the status page's title", reason });
  if (page.title === title) return;
  if (page.title !== null || source === 'file') skip('the page keeps the title that it has');
  else if (isLimited) skip('the page serves every project, and this caller is limited to some');
  else await savePageSettings(tx, { ...page, title }, null);
}

export const importOperations: Operation[] = [
  implement(importThings, ({ body }, { projectId, caller }) =>
    transaction(async (tx) => {
      await lock(tx, 'import');
      const adding: Adding = { tx, projectId, skipped: [] };
      // In the order in which kogut.toml is applied, so that the two cannot deadlock.
      const channels = await addChannels(adding, body.channels);
      if (body.statusPageTitle)
        await nameStatusPage(adding, body.statusPageTitle, caller.projectIds !== null);
      const services = await addServices(adding, body.services);
      const checks = await addChecks(adding, body.checks);
      const maintenance = await addMaintenance(adding, body.maintenance, caller.name);
      return { added: { services, checks, channels, maintenance }, skipped: adding.skipped };
    }),
  ),
];
