import { and, eq, inArray } from 'drizzle-orm';
import { onlyOne } from '@/lib/access/only-one';
import { groupSubjects } from '@/lib/checks/runs/subjects';
import { now } from '@/lib/platform/clock';
import { notFound } from '@/lib/platform/http/problem';
import { inSnapshot } from '@/lib/platform/storage/transactions';
import { services } from '@/lib/services/schema';
import { keptMonths } from './months';
import { monthReader } from './read-figures';

/** The last twelve months of a service, also of one that has left kogut.toml. */
export function readYear(projectIds: string[], name: string) {
  return inSnapshot(async (snapshot) => {
    const found = await snapshot
      .select({ id: services.id, projectId: services.projectId })
      .from(services)
      .where(and(inArray(services.projectId, projectIds), eq(services.name, name)));
    const service = await onlyOne(snapshot, found, `service ${name}`);
    if (!service) throw notFound('service');
    const subjects = await groupSubjects(snapshot, 'service_id', [service.id]);
    const kept = await Promise.all(
      keptMonths(now()).map(async (month) => {
        const reader = await monthReader(snapshot, [service.projectId], month);
        const of = await reader.ofServices([service.id], subjects);
        return { month, ...of(service.id) };
      }),
    );
    const months = kept.slice(0, -1).map((figures, age) => ({ ...figures, previous: kept[age + 1]! }));
    return { name, timeZone: 'UTC' as const, months };
  });
}
