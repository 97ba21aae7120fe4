import { and, eq, inArray, isNull } from 'drizzle-orm';
import { onlyOne } from '@/lib/access/only-one';
import type { Database } from '@/lib/platform/database/client';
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
export const applicationIdOf = ({ projectId, namespace, workloadKind, name }: Service) =>
  `${projectId}:${namespace}:${workloadKind ?? 'Service'}:${name}`;
