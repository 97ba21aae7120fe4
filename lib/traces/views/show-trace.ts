import { db } from '@/lib/platform/database/client';
import { notFound } from '@/lib/platform/http/problem';
import type { Output } from '@/lib/platform/operations/contract';
import { readServiceNames } from '@/lib/services/names';
import type { getTrace, SpanDetails } from '../contracts';
import type { Span } from '../span';
import { loadNames, loadSpans } from '../store/load';
import { readOutlines, readTrace } from '../store/read-traces';
import { deepestFailures, messageOf } from './cause';
import { descend, growTree } from './tree';

function detailsOf({ statusMessage, attributes, resource, events, links }: Span): SpanDetails {
  return { statusMessage, attributes, resource, events, links };
}

export async function showTrace(
  projectIds: string[],
  traceId: string,
  withDetails: boolean,
): Promise<Output<typeof getTrace>> {
  const spans = withDetails
    ? await readTrace(projectIds, traceId)
    : await loadNames(await readOutlines(projectIds, traceId));
  if (spans.length === 0) throw notFound('trace');
  const nameOf = await readServiceNames(db(), spans);
  const roots = growTree<(typeof spans)[number]>(spans);
  const nodes = [...descend(roots)];
  const firstFailure = nodes.find(({ span }) => span.failed);
  const deepest = firstFailure && deepestFailures([firstFailure]).get(firstFailure)?.span;
  const [cause] = deepest && 'place' in deepest ? await loadSpans([deepest]) : [deepest];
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
      ...nameOf(span.serviceId),
      name: span.name,
      kind: span.kind,
      ts: span.start,
      durationMs: span.durationMs,
      failed: span.failed,
      ...('attributes' in span && detailsOf(span)),
    })),
  };
}

export async function showSpan(projectIds: string[], traceId: string, spanId: string): Promise<SpanDetails> {
  const outlines = await readOutlines(projectIds, traceId);
  const [span] = await loadSpans(outlines.filter(({ id }) => id === spanId));
  if (!span) throw notFound('span');
  return detailsOf(span);
}
