import type { SpanOutline } from '../span';
import type { SpanNode } from './tree';

interface Placed<S extends SpanOutline> {
  node: SpanNode<S>;
  parent: Placed<S> | null;
  /** On the root's clock, from its start, and within the parent. */
  from: number;
  to: number;
  /** What turns this span's clock into the root's. */
  shift: number;
  ownMs: number;
}

/** The callee of a call lies within it. Where it seems not to, its clock is off, so it goes in the middle. */
function skewOf(child: SpanOutline, parent: SpanOutline): number {
  const [lead, slack] = [child.start - parent.start, parent.durationMs - child.durationMs];
  if (child.serviceId === parent.serviceId || (lead >= 0 && lead <= slack)) return 0;
  if (child.kind === 'consumer' || parent.kind === 'producer') return 0;
  if (slack >= 0) return slack / 2 - lead;
  // It outlasted a caller that gave up.
  return lead < 0 || lead > parent.durationMs ? -lead : 0;
}

function place<S extends SpanOutline>(root: SpanNode<S>): Placed<S>[] {
  const placed: Placed<S>[] = [
    { node: root, parent: null, from: 0, to: root.span.durationMs, shift: -root.span.start, ownMs: 0 },
  ];
  for (const parent of placed) {
    for (const node of parent.node.children) {
      const shift = parent.shift + skewOf(node.span, parent.node.span);
      const start = node.span.start + shift;
      const [from, to] = [Math.max(start, parent.from), Math.min(start + node.span.durationMs, parent.to)];
      if (to > from) placed.push({ node, parent, from, to, shift, ownMs: 0 });
    }
  }
  return placed;
}

/**
 * Divides a span's duration among itself and those below it, parents first. Each moment goes, in equal shares,
 * to the spans that are running and wait for no child, so the parts sum to the whole however parallel they are.
 */
export function divideTime<S extends SpanOutline>(root: SpanNode<S>): { node: SpanNode<S>; ownMs: number }[] {
  const placed = place(root);
  const edges = placed
    .flatMap((span) => [
      { span, at: span.from, step: 1 },
      { span, at: span.to, step: -1 },
    ])
    .sort((a, b) => a.at - b.at);
  // A span works while it runs and none of its children does. `earned` is what one that always worked would have.
  const states = new Map(placed.map((span) => [span, { running: 0, children: 0 }]));
  let [working, earned, last] = [0, 0, 0];
  function change(span: Placed<S>, what: 'running' | 'children', step: number): void {
    const state = states.get(span)!;
    const works = () => Number(state.running > 0 && state.children === 0);
    const before = works();
    state[what] += step;
    working += works() - before;
    span.ownMs -= (works() - before) * earned;
  }
  for (const { span, at, step } of edges) {
    if (at > last) earned += (at - last) / working;
    last = at;
    change(span, 'running', step);
    if (span.parent) change(span.parent, 'children', step);
  }
  return placed;
}
