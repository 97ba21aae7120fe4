import type { SpanOutline } from '../span';

export interface SpanNode<S extends SpanOutline = SpanOutline> {
  span: S;
  parent: SpanNode<S> | null;
  /** By their start. */
  children: SpanNode<S>[];
  depth: number;
  detached?: 'missing' | 'cycle';
}

/** The nodes and all below them, depth first. No recursion: a trace can be deeper than the stack. */
export function* descend<Node extends { children: Node[] }>(
  tops: Node[],
  goesBelow: (node: Node) => boolean = () => true,
): Generator<Node> {
  const waiting = tops.toReversed();
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    yield node;
    if (goesBelow(node)) for (const child of node.children.toReversed()) waiting.push(child);
  }
}

const isSame = (a: SpanOutline, b: SpanOutline) =>
  a.start === b.start &&
  a.durationMs === b.durationMs &&
  a.serviceId === b.serviceId &&
  a.kind === b.kind &&
  a.endpoint === b.endpoint;

function cutCycles(nodes: SpanNode[]): void {
  const walkOf = new Map<SpanNode, SpanNode>();
  for (const start of nodes) {
    let node: SpanNode | null = start;
    for (; node && !walkOf.has(node); node = node.parent) walkOf.set(node, start);
    if (node && walkOf.get(node) === start) Object.assign(node, { parent: null, detached: 'cycle' });
  }
}

/** The roots of one trace, the true one first. A span that was sent twice appears once, and any other once too. */
export function growTree<S extends SpanOutline>(spans: S[]): SpanNode<S>[] {
  const nodes: SpanNode<S>[] = [];
  const byId = new Map<string, SpanNode<S>>();
  const sorted = spans.toSorted(
    (a, b) => a.start - b.start || b.durationMs - a.durationMs || (a.id < b.id ? -1 : Number(a.id > b.id)),
  );
  for (const span of sorted) {
    const namesake = byId.get(span.id);
    if (namesake && isSame(namesake.span, span)) continue;
    const node: SpanNode<S> = { span, parent: null, children: [], depth: 0 };
    nodes.push(node);
    byId.set(span.id, node);
  }
  for (const node of nodes) {
    if (node.span.parentId === null) continue;
    node.parent = byId.get(node.span.parentId) ?? null;
    if (!node.parent) node.detached = 'missing';
  }
  cutCycles(nodes);
  for (const node of nodes) node.parent?.children.push(node);
  const roots = nodes
    .filter(({ parent }) => !parent)
    .sort((a, b) => Number(Boolean(a.detached)) - Number(Boolean(b.detached)));
  for (const node of descend(roots)) node.depth = node.parent ? node.parent.depth + 1 : 0;
  return roots;
}

/** The nodes that match and have no match above them. */
export function outermost<S extends SpanOutline>(roots: SpanNode<S>[], matches: (span: S) => boolean) {
  return [...descend(roots, ({ span }) => !matches(span))].filter(({ span }) => matches(span));
}
