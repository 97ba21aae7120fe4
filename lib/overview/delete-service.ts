import { and, eq } from 'drizzle-orm';
import { liveIn } from '@/lib/analytics/sites/find';
import { sites } from '@/lib/analytics/sites/schema';
import { deleteChecks } from '@/lib/checks/delete';
import { checks } from '@/lib/checks/schema';
import { liveRulesIn } from '@/lib/health/rules/read';
import { rules } from '@/lib/health/rules/schema';
import { transaction } from '@/lib/platform/database/client';
import { ownedByFile, Problem } from '@/lib/platform/http/problem';
import { EVERYTHING } from '@/lib/platform/live/events';
import { invalidate } from '@/lib/platform/live/invalidate';
import { requireService } from '@/lib/services/find';
import { serviceEdges, services } from '@/lib/services/schema';
import { forgetSenders } from '@/lib/services/telemetry/resolve';

export async function deleteServiceWithChecks(projectId: string, name: string): Promise<void> {
  await transaction(async (tx) => {
    const { id, source } = await requireService(tx, [projectId], name);
    if (source === 'file') throw ownedByFile('service');
    // Holds off a check being added to it meanwhile, whose alerts nothing would clear.
    await tx.select({ id: services.id }).from(services).where(eq(services.id, id)).for('update');
    if (
      await tx.$count(serviceEdges, and(eq(serviceEdges.dependencyId, id), eq(serviceEdges.source, 'file')))
    ) {
      throw new Problem(409, 'a service in kogut.toml depends on this one; remove it from depends_on first');
    }
    if (await tx.$count(sites, and(liveIn([projectId]), eq(sites.serviceId, id), eq(sites.source, 'file')))) {
      throw new Problem(409, 'a site in kogut.toml belongs to this service; change its service first');
    }
    if (await tx.$count(rules, and(liveRulesIn([projectId]), eq(rules.service, name)))) {
      throw new Problem(409, 'an alert rule names this service; change or delete the rule first');
    }
    await deleteChecks(tx, await tx.select().from(checks).where(eq(checks.serviceId, id)));
    await tx.delete(services).where(eq(services.id, id));
    await invalidate(tx, projectId, [EVERYTHING]);
  });
  forgetSenders();
}
