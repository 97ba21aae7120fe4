import { covers, findHolds } from '@/lib/holds/find';
import { windowAt } from '@/lib/holds/windows';
import { db } from '@/lib/platform/database/client';
import type { PublicService } from '../public-state';
import type { ShownMaintenance } from './contracts';

/** The running or next window of each maintenance that covers a public service. */
export async function readPublicMaintenance(
  services: PublicService[],
  at: number,
): Promise<ShownMaintenance[]> {
  const projectIds = [...new Set(services.map(({ projectId }) => projectId))];
  return (await findHolds(db(), projectIds, at, 'maintenance'))
    .flatMap((hold) => {
      const covered = services.filter(({ projectId, id }) => covers(hold, projectId, id));
      const window = hold.archivedAt === null && covered.length > 0 && windowAt(hold, at);
      if (!window) return [];
      // The reason for work on a host tends to name it.
      const title = (hold.scope !== 'host' && hold.reason) || 'Maintenance';
      const { starts, ends } = window;
      return [{ title, starts, ends, running: starts <= at, services: covered.map(({ name }) => name) }];
    })
    .sort((a, b) => a.starts - b.starts);
}
