import { and, eq, inArray, isNull, sql } from 'drizzle-orm';
import { db } from '@/lib/platform/database/client';
import { services } from '@/lib/services/schema';
import { LEVELS, type LogFilter, type LogLevel } from '../contracts';
import type { CountFilter } from '../counts/read-counts';
import { parseAttributes, type AttributePair } from '../input';
import { parseTerms, type Terms } from './terms';

/** A filter in the terms of the store. */
export interface Selection extends CountFilter, Terms {
  attributes: AttributePair[];
  traceId: string | null;
  spanId: string | null;
}

async function serviceIdsOf(
  projectIds: string[],
  { service, environment }: LogFilter,
): Promise<string[] | null> {
  if (service === undefined && environment === undefined) return null;
  const wanted = environment?.toLowerCase();
  const inEnvironment =
    wanted === 'production' ? isNull(services.environment) : sql`lower(${services.environment}) = ${wanted}`;
  const rows = await db()
    .select({ id: services.id })
    .from(services)
    .where(
      and(
        inArray(services.projectId, projectIds),
        service === undefined ? undefined : eq(services.name, service),
        wanted === undefined ? undefined : inEnvironment,
      ),
    );
  return rows.map(({ id }) => id);
}

const levelNamed = (name: string) => LEVELS.indexOf(name === 'warn' ? 'warning' : (name as LogLevel));

export async function selectionOf(projectIds: string[], filter: LogFilter): Promise<Selection> {
  return {
    projectIds,
    serviceIds: await serviceIdsOf(projectIds, filter),
    levels: filter.severity?.split(',').map((name) => levelNamed(name.trim())) ?? null,
    patternId: filter.pattern ?? null,
    ...parseTerms(filter.search ?? ''),
    attributes: parseAttributes(filter.attributes ?? '') ?? [],
    traceId: filter.traceId ?? null,
    spanId: filter.spanId ?? null,
  };
}

export function rollupsAnswer({ present, absent, attributes, traceId, spanId }: Selection): boolean {
  return present.length + absent.length + attributes.length === 0 && !traceId && !spanId;
}
