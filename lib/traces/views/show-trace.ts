import { notFound } from '@/lib/platform/http/problem';
import type { Output } from '@/lib/platform/operations/contract';
import type { getTrace, SpanDetails } from '../contracts';
import type { Span } from '../span';
import { loadSpans } from '../store/load';
import { readTrace, readTraces } from '../store/read-traces';
import { deepestFailures, messageOf } from './cause';
import { readServiceNames } from './service-names';
import { descend, growTree } from './tree';

function detailsOf({ statusMessage, attributes, resource, events, links }: Span): SpanDetails {
  return { statusMessage, attributes, resource, events, links };
}

export async function showTrace(
  projectIds: string[],
  traceId: string,
  withDetails: boolean,
): Promise<Output<typeof getTrace>> {
  const spans = await readTrace(projectIds, traceId);
  if (spans.length === 0) throw notFound('trace');
  const nameOf = await readServiceNames(spans);
  const roots = growTree(spans);
  const nodes = [...descend(roots)];
  const firstFailure = nodes.find(({ span }) => span.failed);
  const cause = firstFailure && deepestFailures([firstFailure]).get(firstFailure)?.span;
  const ts = spans.reduce((first, { start }) => Math.min(first, start), Infinity);
  return {
    traceId,
    ts,
    durationMs: spans.reduce(
      (longest, { start, durationMs }) => Math.max(longest, start - ts + durationMs),
      0,
    ),
    cause: cause ? { spanId: cause.id, message: messageOf(cause) } : null,
    spans: nodes.map(({ span, depth, detached }) => ({
      id: span.id,
      parentId: span.parentId,
      depth,
      ...(detached && { detached }),
      service: nameOf(span.serviceId),
      name: span.name,
      kind: span.kind,
      ts: span.start,
      durationMs: span.durationMs,
      failed: span.failed,
      ...(withDetails && detailsOf(span)),
    })),
  };
}

export async function showSpan(projectIds: string[], traceId: string, spanId: string): Promise<SpanDetails> {
  const outlines = (await readTraces(projectIds, [traceId])).get(traceId) ?? [];
  const [span] = await loadSpans(outlines.filter(({ id }) => id === spanId));
  if (!span) throw notFound('span');
  return detailsOf(span);
}
