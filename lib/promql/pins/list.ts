import { and, eq, inArray, isNull, sql } from 'drizzle-orm';
import type { Database } from '@/lib/platform/database/client';
import { notFound } from '@/lib/platform/http/problem';
import { services } from '@/lib/services/schema';
import type { PinRow } from './contracts';
import { pins } from './schema';

export function readPins(
  database: Database,
  projectIds: string[],
  only: { id?: string; service?: string },
): Promise<PinRow[]> {
  const { id, title, query, unit } = pins;
  return database
    .select({
      id,
      project: pins.projectId,
      service: services.name,
      title,
      query,
      unit,
      managed: sql<boolean>`${pins.source} = 'file'`,
    })
    .from(pins)
    .innerJoin(services, eq(services.id, pins.serviceId))
    .where(
      and(
        inArray(pins.projectId, projectIds),
        isNull(services.archivedAt),
        only.id ? eq(id, only.id) : undefined,
        only.service ? eq(services.name, only.service) : undefined,
      ),
    )
    .orderBy(services.name, pins.projectId, pins.source, pins.position);
}

export async function requirePin(database: Database, projectId: string, id: string): Promise<PinRow> {
  const [pin] = await readPins(database, [projectId], { id });
  if (!pin) throw notFound('pin');
  return pin;
}
