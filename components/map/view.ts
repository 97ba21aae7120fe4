import type { Edge, MapNode } from '@/lib/health/map/contracts';

export interface Graph {
  nodes: MapNode[];
  edges: Edge[];
}

/** The services of that name, or else those that match the search, with their neighbours. */
export function narrow({ nodes, edges }: Graph, focus: string, search: string): Graph {
  if (!focus && !search) return { nodes, edges };
  const text = search.toLowerCase();
  const matches = ({ name, types, category }: MapNode) =>
    focus ? name === focus : [name, category, ...types].some((word) => word.toLowerCase().includes(text));
  const chosen = new Set(nodes.filter(matches).map(({ id }) => id));
  const near = edges.filter(({ fromId, toId }) => chosen.has(fromId) || chosen.has(toId));
  const ends = endsOf(near);
  return { nodes: nodes.filter(({ id }) => chosen.has(id) || ends.has(id)), edges: near };
}

export const endsOf = (edges: Edge[]) => new Set(edges.flatMap(({ fromId, toId }) => [fromId, toId]));
