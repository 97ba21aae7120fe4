import { readCheckedDuration, toLengthMs, toOffsetMs } from './duration';
import { TYPE_NAMES, type Expression, type Shifted } from './expression';
import { readMagnitude } from './literals';
import { describeExperimental } from './signatures';
import { childNamed, refuse, type Syntax } from './syntax';

export const SUFFIXES = new Set([
  'MatrixSelector',
  'SubqueryExpr',
  'OffsetExpr',
  'StepInvariantExpr',
  'AnchoredExpr',
  'SmoothedExpr',
]);

function readAt(node: Syntax): Shifted['at'] {
  if (node.name === 'AtModifierPreprocessors') return node.text.toLowerCase() === 'start' ? 'start' : 'end';
  const ms = Math.round(readMagnitude(node) * 1000);
  if (!Number.isSafeInteger(ms)) refuse(node, `timestamp out of bounds for @ modifier: ${node.text}`);
  return node.text.startsWith('-') ? -ms : ms;
}

function shift(target: Expression, suffix: Syntax, isBare: boolean): Expression {
  const modifier = suffix.name === 'OffsetExpr' ? 'offset' : '@';
  const isSelection = target.kind === 'selector' || target.kind === 'range' || target.kind === 'subquery';
  if (!isSelection || !isBare) {
    refuse(
      target,
      `${modifier} modifier must be preceded by an instant vector selector or range vector selector or a subquery`,
    );
  }
  if ((modifier === '@' ? target.at : target.offset) !== undefined)
    refuse(target, `${modifier} may not be set multiple times`);
  const value = suffix.children.at(-1)!;
  return modifier === '@'
    ? { ...target, at: readAt(value) }
    : { ...target, offset: readCheckedDuration(value, toOffsetMs) };
}

/** Adds a range, a subquery or a modifier. `isBare` says that the target is not in parentheses. */
export function applySuffix(target: Expression, suffix: Syntax, isBare: boolean): Expression {
  if (suffix.name === 'OffsetExpr' || suffix.name === 'StepInvariantExpr')
    return shift(target, suffix, isBare);
  const extension = childNamed(suffix, 'Anchored') ?? childNamed(suffix, 'Smoothed');
  if (extension) refuse(extension, describeExperimental(`modifier "${extension.text}"`));
  const [window, step] = suffix.children.slice(1).map((node) => readCheckedDuration(node, toLengthMs));
  const { position } = target;
  if (suffix.name === 'SubqueryExpr') {
    if (target.type !== 'vector')
      refuse(target, `subquery is only allowed on instant vector, got ${TYPE_NAMES[target.type]}`);
    return { kind: 'subquery', type: 'matrix', position, inner: target, window: window!, step };
  }
  if (target.kind !== 'selector' || !isBare) refuse(target, 'ranges only allowed for vector selectors');
  if (target.offset !== undefined) refuse(target, 'no offset modifiers allowed before range');
  if (target.at !== undefined) refuse(target, 'no @ modifiers allowed before range');
  return { kind: 'range', type: 'matrix', position, matchers: target.matchers, window: window! };
}
