import { and, eq, isNull } from 'drizzle-orm';
import type { Database } from '@/lib/platform/database/client';
import type { Source } from '@/lib/platform/fields';
import { serviceEdges, services } from './schema';

export interface DeclaredDependencies {
  projectId: string;
  serviceId: string;
  dependencyIds: string[];
}

/** Replaces what people declared for these services. Edges that were observed stay. */
export async function declareDependencies(tx: Database, source: Source, declared: DeclaredDependencies[]) {
  const edges = declared.flatMap(({ projectId, serviceId, dependencyIds }) =>
    [...new Set(dependencyIds)].map((dependencyId) => ({ projectId, serviceId, dependencyId })),
  );
  await tx.$client`
    delete from service_edges
    where source in ('file', 'panel') and service_id = any(${declared.map(({ serviceId }) => serviceId)}::text[])`;
  await tx.$client`
    insert into service_edges (project_id, service_id, dependency_id, source)
    select "projectId", "serviceId", "dependencyId", ${source}
    from jsonb_to_recordset(${JSON.stringify(edges)}::jsonb)
      as edge ("projectId" text, "serviceId" text, "dependencyId" text)`;
}

/** The names of the services that one depends on, and of those that depend on it. */
export async function neighboursOf(
  database: Database,
  serviceId: string,
): Promise<{ dependsOn: string[]; dependents: string[] }> {
  type End = typeof serviceEdges.serviceId | typeof serviceEdges.dependencyId;
  async function names(near: End, far: End) {
    const rows = await database
      .selectDistinct({ name: services.name })
      .from(serviceEdges)
      .innerJoin(services, eq(services.id, far))
      .where(and(eq(near, serviceId), isNull(services.archivedAt)))
      .orderBy(services.name);
    return rows.map(({ name }) => name);
  }
  const [dependsOn, dependents] = await Promise.all([
    names(serviceEdges.serviceId, serviceEdges.dependencyId),
    names(serviceEdges.dependencyId, serviceEdges.serviceId),
  ]);
  return { dependsOn, dependents };
}
