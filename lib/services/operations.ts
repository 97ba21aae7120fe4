import { eq } from 'drizzle-orm';
import { announceHolds } from '@/lib/holds/announce';
import { transaction } from '@/lib/platform/database/client';
import { invalid, ownedByFile } from '@/lib/platform/http/problem';
import { invalidate } from '@/lib/platform/live/invalidate';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { announceServices } from './announce';
import { listApplicationIds, saveService } from './contracts';
import { declareDependencies, neighboursOf } from './edges';
import { ensureServices } from './ensure';
import { findApplicationIds, requireService } from './find';
import { services } from './schema';

export const serviceOperations: Operation[] = [
  implement(listApplicationIds, async (_, { projectIds }) => ({
    services: await findApplicationIds(projectIds),
  })),

  implement(saveService, async ({ params: { name }, body: { dependsOn, ...fields } }, { projectId }) => {
    if (dependsOn?.includes(name)) throw invalid('dependsOn', 'a service cannot depend on itself');
    return transaction(async (tx) => {
      const ids = await ensureServices(tx, projectId, [name, ...(dependsOn ?? [])], 'panel');
      const { id, source } = await requireService(tx, [projectId], name);
      if (source === 'file') throw ownedByFile('service');
      const before = await neighboursOf(tx, id);
      await tx
        .update(services)
        .set({ name, ...fields })
        .where(eq(services.id, id));
      if (dependsOn) {
        const dependencyIds = dependsOn.map((dependency) => ids.get(dependency)!);
        await declareDependencies(tx, 'panel', [{ projectId, serviceId: id, dependencyIds }]);
      }
      await announceServices(tx, projectId);
      if (fields.hosts) await announceHolds(tx, projectId);
      const affected = [...ids.keys(), ...before.dependsOn].map((service) => `service:${service}`);
      await invalidate(tx, projectId, ['overview', 'services', ...affected]);
      return { id, name };
    });
  }),
];
