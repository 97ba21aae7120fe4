import { parser } from '@prometheus-io/lezer-promql';

const COMPARISONS = ['Gtr', 'Gte', 'Lss', 'Lte', 'Eql', 'Neq'];

/** A comparison drops the healthy points, so its chart shows the other side against the number. */
export function chartOf(promql: string): { query: string; threshold: number | null } {
  let node = parser.parse(promql).topNode.getChild('Expr');
  while (node?.name === 'ParenExpr') node = node.getChild('Expr');
  const compares = COMPARISONS.some((name) => node?.getChild(name)) && !node?.getChild('BoolModifier');
  const sides = compares ? node!.getChildren('Expr').map(({ from, to }) => promql.slice(from, to)) : [];
  const number = sides.findIndex((side) => Number.isFinite(Number(side)));
  if (number < 0) return { query: promql, threshold: null };
  return { query: sides[1 - number]!, threshold: Number(sides[number]) };
}
