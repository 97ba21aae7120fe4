import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { invalid } from '@/lib/platform/http/problem';
import { resolveRange, type TimeRange } from '@/lib/platform/range';
import { requireService } from '@/lib/services/find';
import type { TraceFilters } from '../contracts';
import type { FoundSpan, SpanFilter } from '../span';

/** The requests that a view is about. */
export interface Scope {
  projectIds: string[];
  range: TimeRange;
  serviceId: string | undefined;
  endpoint: string | undefined;
}

export async function resolveScope(projectIds: string[], query: TraceFilters): Promise<Scope> {
  const range = resolveRange(query, '1h', now());
  const service = query.service ? await requireService(db(), projectIds, query.service) : undefined;
  return { projectIds, range, serviceId: service?.id, endpoint: query.endpoint };
}

export function requestsOf({ serviceId, endpoint }: Pick<Scope, 'serviceId' | 'endpoint'>): SpanFilter {
  return { requestsOnly: true, serviceIds: serviceId ? [serviceId] : undefined, endpoint };
}

export function durationsOf({ durFrom, durTo }: { durFrom?: number; durTo?: number }): SpanFilter {
  if ((durTo ?? Infinity) < (durFrom ?? 0)) throw invalid('durTo', 'must not be less than durFrom', 400);
  return { minMs: durFrom, maxMs: durTo };
}

/** Whether the store would find this request. */
export function matcherOf({ from, to }: TimeRange, filter: SpanFilter): (span: FoundSpan) => boolean {
  const { serviceIds, endpoint, failed, minMs = 0, maxMs = Infinity } = filter;
  return (span) =>
    span.isRequest &&
    span.start >= from &&
    span.start < to &&
    span.durationMs >= minMs &&
    span.durationMs <= maxMs &&
    span.endpoint === (endpoint ?? span.endpoint) &&
    span.failed === (failed ?? span.failed) &&
    (serviceIds?.includes(span.serviceId) ?? true);
}
