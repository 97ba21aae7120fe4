import { and, eq, inArray, isNull } from 'drizzle-orm';
import { onlyOne } from '@/lib/access/only-one';
import { db, type Database } from '@/lib/platform/database/client';
import { notFound } from '@/lib/platform/http/problem';
import { services } from './schema';

export type Service = typeof services.$inferSelect;

export async function requireService(
  database: Database,
  projectIds: string[],
  name: string,
): Promise<Service> {
  const found = await database
    .select()
    .from(services)
    .where(
      and(inArray(services.projectId, projectIds), eq(services.name, name), isNull(services.archivedAt)),
    );
  const service = await onlyOne(database, found, `service ${name}`);
  if (!service) throw notFound('service');
  return service;
}

/** Only its project and name identify the service, so it keeps resolving when more is learned of the rest. */
export const applicationIdOf = ({
  projectId,
  namespace,
  workloadKind,
  name,
}: Pick<Service, 'projectId' | 'namespace' | 'workloadKind' | 'name'>) =>
  `${projectId}:${namespace.replaceAll(':', '_')}:${workloadKind ?? 'Service'}:${name}`;

export async function findApplicationIds(projectIds: string[]) {
  const { projectId, namespace, workloadKind, name } = services;
  const rows = await db()
    .select({ projectId, namespace, workloadKind, name })
    .from(services)
    .where(and(inArray(projectId, projectIds), isNull(services.archivedAt)));
  return rows.map((row) => ({ project: row.projectId, name: row.name, applicationId: applicationIdOf(row) }));
}
