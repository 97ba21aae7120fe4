import { peerOf, type Peer } from '../peer';
import type { FoundSpan, Span, SpanOutline } from '../span';
import { loadSpans } from '../store/load';
import { readTraces } from '../store/read-traces';

/** One call in a trace. It has a peer when a client or producer span made it, and a callee when that sent a span. */
export interface Call {
  callerId: string;
  peer: Peer | null;
  callee: Pick<FoundSpan, 'serviceId' | 'endpoint' | 'isRequest'> | null;
}

const MOST_LINKS = 200;

const isOutgoing = ({ kind }: SpanOutline) => kind === 'client' || kind === 'producer';
const keyOf = (traceId: string, spanId: string) => traceId + spanId;
const byKey = <One extends SpanOutline>(spans: One[]) =>
  new Map(spans.map((span) => [keyOf(span.traceId, span.id), span]));

/** The calls in some traces, and the traces that still lack a span which another one names. */
export async function joinTraces(projectId: string, traceIds: string[]) {
  const read = async (ids: string[]) => [...(await readTraces([projectId], ids)).values()].flat();
  const spans = await read(traceIds);
  const detailed = byKey(
    await loadSpans(spans.filter((span) => isOutgoing(span) || span.kind === 'consumer')),
  );
  const linkedIds = new Set([...detailed.values()].flatMap(({ links }) => links.map((link) => link.traceId)));
  const asked = [...linkedIds].slice(0, MOST_LINKS);
  const known = byKey([...spans, ...(asked.length > 0 ? await read(asked) : [])]);

  const calls: Call[] = [];
  const incomplete = new Set<string>();
  const unanswered = new Map([...detailed].filter(([, span]) => isOutgoing(span)));
  const peerIn = ({ attributes, endpoint }: Span) => peerOf((key) => attributes[key], endpoint);

  function follow(key: string, callee: FoundSpan): void {
    const caller = known.get(key);
    if (!caller) return void incomplete.add(callee.traceId);
    const client = caller.kind === 'client' ? detailed.get(key) : undefined;
    if (caller.serviceId === callee.serviceId && !(client && callee.kind === 'server')) return;
    const peer = client && peerIn(client);
    // A message passes through its broker, which stays the peer whoever consumes it.
    const isDirect = peer !== undefined && peer.kind !== 'messaging';
    if (isDirect) unanswered.delete(key);
    calls.push({ callerId: caller.serviceId, peer: isDirect ? peer : null, callee });
  }

  for (const span of spans) {
    const links = span.kind === 'consumer' ? (detailed.get(keyOf(span.traceId, span.id))?.links ?? []) : [];
    const causes = links.map((link) => keyOf(link.traceId, link.spanId));
    if (span.parentId) causes.push(keyOf(span.traceId, span.parentId));
    for (const key of new Set(causes)) follow(key, span);
  }
  for (const span of unanswered.values())
    calls.push({ callerId: span.serviceId, peer: peerIn(span), callee: null });
  return { calls, incomplete };
}
