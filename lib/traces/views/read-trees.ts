import type { FoundSpan } from '../span';
import { readTraces } from '../store/read-traces';
import { growTree, type SpanNode } from './tree';

const MOST_SPANS = 40_000;
/** Traces read first, to learn how large they are. */
const FIRST_LOOK = 6;

function spread<Item>(items: Item[], most: number): Item[] {
  if (items.length <= most) return items;
  return Array.from({ length: most }, (_, index) => items[Math.floor((index * items.length) / most)]!);
}

/** The roots of the traces that these spans are in. Of very large traces, an even share. */
export async function readTrees(projectIds: string[], spans: FoundSpan[], mostSpans = MOST_SPANS) {
  const ids = [...new Set(spans.map(({ traceId }) => traceId))];
  const first = await readTraces(projectIds, spread(ids, FIRST_LOOK));
  const sizes = [...first.values()].map(({ length }) => length).sort((a, b) => a - b);
  const others = ids.filter((id) => !first.has(id));
  const affordable = spread(others, Math.floor(mostSpans / (sizes[sizes.length >> 1] ?? 1)));
  const trees = new Map<string, SpanNode<FoundSpan>[]>();
  for (const [id, trace] of [...first, ...(await readTraces(projectIds, affordable))])
    trees.set(id, growTree(trace));
  return { trees, isComplete: affordable.length === others.length };
}
