import { descend, outermost, type SpanNode } from '@/lib/traces/views/tree';
import type { Scope } from '../scope';
import type { SampledTrace, TraceSpan } from '../sources/traces';

export type Node = SpanNode<TraceSpan>;

export interface Timing {
  /**
   * `own`: what a request spent outside calls. `gap`: what a call took beyond the callee's span.
   * `around`: the caller's idle time on both sides of a callee's span, where no client span marks the call.
   * `call`: a whole call, where the other side sent no span.
   */
  type: 'own' | 'gap' | 'around' | 'call';
  serviceId: string;
  calleeId: string | null;
  /** The endpoint or the statement. */
  operation: string;
  ms: number;
  node: Node;
}

const FRAMED_SHARE = 0.9;

export const subjectIdsOf = ({ candidates }: Scope) => {
  const nearest = Math.min(...[...candidates.values()].map(({ depth }) => depth));
  return new Set([...candidates.values()].filter(({ depth }) => depth === nearest).map(({ id }) => id));
};

/** The subject's requests in a trace, or the calls to it when it sends no spans. */
export const requestsIn = ({ roots }: SampledTrace, subjectIds: Set<string>) =>
  outermost(roots, ({ serviceId, calleeId }) => subjectIds.has(serviceId) || subjectIds.has(calleeId ?? ''));

export const isCall = ({ span }: Node) => span.kind === 'client' || span.kind === 'producer';

export const beginsRequest = ({ span, parent }: Node) =>
  parent?.span.serviceId !== span.serviceId ||
  span.kind === 'consumer' ||
  (span.kind === 'server' && isCall(parent));

/** Nobody waits for a message to be consumed. */
const isAwaited = ({ span, parent }: Node) => span.kind !== 'consumer' && parent?.span.kind !== 'producer';

const endOf = ({ span }: Node) => span.start + span.durationMs;

/** Another service's clock may be off, so only the lengths of its spans and their overlaps are used. */
function coveredMs(nodes: Node[]): number {
  let [covered, reached] = [0, -Infinity];
  for (const node of nodes.toSorted((a, b) => a.span.start - b.span.start)) {
    covered += Math.max(0, endOf(node) - Math.max(reached, node.span.start));
    reached = Math.max(reached, endOf(node));
  }
  return covered;
}

/** Spans without kinds mark a call by having nothing below them but the callee's span. */
function wraps(node: Node): boolean {
  const [child, other] = node.children;
  if (!child || !beginsRequest(child) || !isAwaited(child)) return false;
  return isCall(node) || (!other && !beginsRequest(node));
}

const isWait = (node: Node) =>
  beginsRequest(node) || wraps(node) || (isCall(node) && node.children.length === 0);

/** A childless span to no known peer that lasts all through the next call only frames it, whatever its kind. */
function frames(node: Node, next: Node | undefined): boolean {
  const isBlank = !beginsRequest(node) && node.children.length === 0 && !node.span.calleeId;
  if (!isBlank || !next?.children[0]) return false;
  return endOf(node) - next.span.start >= next.span.durationMs * FRAMED_SHARE;
}

function timingsOfRequest(request: Node, timings: Timing[]): void {
  const { serviceId, endpoint, start, durationMs } = request.span;
  const waits = [...descend(request.children, (node) => !isWait(node))]
    .filter((node) => isWait(node) && (isAwaited(node) || !beginsRequest(node)))
    .sort((a, b) => a.span.start - b.span.start)
    .filter((node, index, all) => !frames(node, all[index + 1]));
  const add = (type: Timing['type'], node: Node, calleeId: string | null, operation: string, ms: number) =>
    timings.push({ type, serviceId, calleeId, operation, ms: Math.max(0, ms), node });

  add('own', request, null, endpoint, durationMs - coveredMs(waits));
  waits.forEach((node, index) => {
    const { span, children } = node;
    if (beginsRequest(node)) {
      const [previous, next] = [waits[index - 1], waits[index + 1]];
      const room = (next?.span.start ?? start + durationMs) - (previous ? endOf(previous) : start);
      add('around', node, span.serviceId, span.endpoint, room - span.durationMs);
    } else if (children[0]) {
      add(
        'gap',
        node,
        children[0].span.serviceId,
        children[0].span.endpoint,
        span.durationMs - coveredMs(children),
      );
    } else add('call', node, span.calleeId ?? null, span.statement ?? span.endpoint, span.durationMs);
  });
}

/** Where the time of one of the subject's requests went. */
export function timingsOf(top: Node): Timing[] {
  const { serviceId, calleeId, statement, endpoint, durationMs } = top.span;
  if (calleeId)
    return [
      { type: 'call', serviceId, calleeId, operation: statement ?? endpoint, ms: durationMs, node: top },
    ];
  const timings: Timing[] = [];
  for (const node of descend([top])) if (node === top || beginsRequest(node)) timingsOfRequest(node, timings);
  return timings;
}
