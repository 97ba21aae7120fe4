import { db } from '@/lib/platform/database/client';
import { notFound } from '@/lib/platform/http/problem';
import type { Input, Output } from '@/lib/platform/operations/contract';
import { readServiceNames, type NameService } from '@/lib/services/names';
import type { getTrace, SpanDetails } from '../contracts';
import type { FoundSpan, Span } from '../span';
import { loadNames, loadSpans } from '../store/load';
import { readOutlines } from '../store/read-traces';
import { deepestFailures, messageOf } from './cause';
import { criticalPath, groupSpans, rankSpans } from './excerpt';
import { descend, growTree, type SpanNode } from './tree';

function detailsOf({ statusMessage, attributes, resource, events, links }: Span): SpanDetails {
  return { statusMessage, attributes, resource, events, links };
}

type Query = Input<typeof getTrace>['query'];
type Node = SpanNode<FoundSpan>;

function excerptOf(
  nodes: Node[],
  cause: Node | undefined,
  { most, under, search }: Query,
  nameOf: NameService,
) {
  if (most === undefined) return undefined;
  const top = under === undefined ? nodes[0] : nodes.find(({ span }) => span.id === under);
  if (!top) throw notFound('span');
  const part = search?.toLowerCase() ?? '';
  const wanted = (under === undefined ? nodes : [...descend([top])]).filter(
    ({ span }) => !part || `${nameOf(span.serviceId).service} ${span.endpoint}`.toLowerCase().includes(part),
  );
  const path = criticalPath(top);
  const first = wanted.filter((node) => node === top || node === cause);
  const ranked = rankSpans(wanted, { first, path, most });
  return {
    nodes: nodes.filter((node) => ranked.has(node)),
    standingOf: (node: Node) => ({
      ...ranked.get(node)!,
      critical: path.has(node),
      children: node.children.length,
    }),
    figures: {
      total: new Set([...wanted, ...ranked.keys()]).size,
      failed: wanted.filter(({ span }) => span.failed).length,
      heaviest: groupSpans(wanted).map(({ span: { serviceId, endpoint }, ...sums }) => ({
        ...nameOf(serviceId),
        endpoint,
        ...sums,
      })),
    },
  };
}

export async function showTrace(
  projectIds: string[],
  traceId: string,
  query: Query,
): Promise<Output<typeof getTrace>> {
  const outlines = await readOutlines(projectIds, traceId);
  if (outlines.length === 0) throw notFound('trace');
  const nameOf = await readServiceNames(db(), outlines);
  const nodes = [...descend(growTree(outlines))];
  const firstFailure = nodes.find(({ span }) => span.failed);
  const deepest = firstFailure && deepestFailures([firstFailure]).get(firstFailure);
  const excerpt = excerptOf(nodes, deepest, query, nameOf);
  const shown = excerpt?.nodes ?? nodes;
  const found = shown.map(({ span }) => span);
  const [[cause], loaded] = await Promise.all([
    loadSpans(deepest ? [deepest.span] : []),
    query.details === 'true' ? loadSpans(found) : loadNames(found),
  ]);
  const byId = new Map(loaded.map((span) => [span.id, span]));
  const ts = outlines.reduce((first, { start }) => Math.min(first, start), Infinity);
  return {
    traceId,
    ts,
    durationMs: outlines.reduce(
      (longest, { start, durationMs }) => Math.max(longest, start - ts + durationMs),
      0,
    ),
    cause: cause ? { spanId: cause.id, message: messageOf(cause) } : null,
    spans: shown.map((node) => {
      const { span, depth, detached } = node;
      const more = byId.get(span.id);
      return {
        id: span.id,
        parentId: span.parentId,
        depth,
        ...(detached && { detached }),
        ...nameOf(span.serviceId),
        name: more?.name ?? span.endpoint,
        kind: span.kind,
        ts: span.start,
        durationMs: span.durationMs,
        failed: span.failed,
        ...(more && 'attributes' in more && detailsOf(more)),
        ...(excerpt && { standing: excerpt.standingOf(node) }),
      };
    }),
    ...(excerpt && { excerpt: excerpt.figures }),
  };
}

export async function showSpan(projectIds: string[], traceId: string, spanId: string): Promise<SpanDetails> {
  const outlines = await readOutlines(projectIds, traceId);
  const [span] = await loadSpans(outlines.filter(({ id }) => id === spanId));
  if (!span) throw notFound('span');
  return detailsOf(span);
}
