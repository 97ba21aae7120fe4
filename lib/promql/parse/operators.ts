import {
  isComparison,
  isSetOperator,
  TYPE_NAMES,
  type Binary,
  type Expression,
  type Operator,
} from './expression';
import { readLabelName } from './selector';
import { describeExperimental, describeNativeOnly } from './signatures';
import { childNamed, refuse, type Syntax } from './syntax';

const LOOSEST_FIRST = [
  ['or'],
  ['and', 'unless'],
  ['==', '!=', '<', '<=', '>', '>='],
  ['+', '-'],
  ['*', '/', '%', 'atan2'],
  ['^'],
];

export const POWER = LOOSEST_FIRST.length - 1;

const readOperator = (node: Syntax) => node.children[1]!.text.toLowerCase() as Operator;

export function precedenceOf(node: Syntax): number {
  const operator = readOperator(node);
  const precedence = LOOSEST_FIRST.findIndex((level) => level.includes(operator));
  return precedence < 0
    ? refuse(node.children[1]!, describeNativeOnly(`operator "${operator}"`))
    : precedence;
}

export function applySign(inner: Expression, sign: Syntax): Expression {
  if (inner.type !== 'scalar' && inner.type !== 'vector') {
    refuse(
      sign,
      `unary expression only allowed on expressions of type scalar or instant vector, got "${TYPE_NAMES[inner.type]}"`,
    );
  }
  return sign.text.startsWith('-')
    ? { kind: 'negation', type: inner.type, position: sign.position, inner }
    : inner;
}

function readMatching(clause: Syntax | undefined): Pick<Binary, 'matching' | 'many'> {
  const [keyword, labels, group, included] = clause?.children ?? [];
  const matching = { only: keyword?.name === 'On', names: labels?.children.map(readLabelName) ?? [] };
  if (!group) return { matching, many: undefined };
  const include = included?.children.map(readLabelName) ?? [];
  const twice = matching.only && include.find((name) => matching.names.includes(name));
  if (twice) refuse(group, `label "${twice}" must not occur in ON and GROUP clause at once`);
  return { matching, many: { side: group.name === 'GroupLeft' ? 'left' : 'right', include } };
}

export function applyOperator(left: Expression, right: Expression, node: Syntax): Binary {
  const place = node.children[1]!;
  const operator = readOperator(node);
  const fill = childNamed(node, 'FillModifier');
  if (fill) refuse(fill, describeExperimental(`modifier "${/\w+/.exec(fill.text)![0]}"`));
  const isBool = childNamed(node, 'BoolModifier') !== undefined;
  const { matching, many } = readMatching(childNamed(node, 'MatchingModifierClause'));
  const scalars = [left, right].filter(({ type }) => type === 'scalar').length;

  for (const side of [left, right]) {
    if (side.type === 'string' || side.type === 'matrix')
      refuse(side, 'binary expression must contain only scalar and instant vector types');
  }
  if (isBool && !isComparison(operator))
    refuse(place, 'bool modifier can only be used on comparison operators');
  if (!isBool && isComparison(operator) && scalars === 2)
    refuse(place, 'comparisons between scalars must use BOOL modifier');
  if (scalars > 0 && matching.names.length > 0)
    refuse(place, 'vector matching only allowed between instant vectors');
  if (isSetOperator(operator)) {
    if (scalars > 0) refuse(place, `set operator "${operator}" not allowed in binary scalar expression`);
    if (many) refuse(place, `no grouping allowed for "${operator}" operation`);
  }
  const type = scalars === 2 ? 'scalar' : 'vector';
  return { kind: 'binary', type, position: left.position, operator, left, right, isBool, matching, many };
}
