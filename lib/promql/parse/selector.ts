import { matchesValue, type Matcher } from '@/lib/series/matcher';
import { isLabelName, quote, readString } from './literals';
import { tryPattern } from './pattern';
import { childNamed, refuse, type Syntax } from './syntax';

export function readLabelName(node: Syntax): string {
  const name = node.name === 'LabelName' ? node.text : readString(node);
  return isLabelName(name) ? name : refuse(node, `invalid label name ${quote(name)}`);
}

const matchName = (value: string): Matcher => ({ name: '__name__', operator: '=', value });

function readMatcher(node: Syntax): Matcher {
  if (node.name === 'QuotedLabelName') return matchName(readString(node));
  const [name, operator, value] = node.children;
  return {
    name: readLabelName(name!),
    operator: operator!.text as Matcher['operator'],
    value: readString(value!),
  };
}

const matchesEmpty = (matcher: Matcher, node: Syntax) =>
  tryPattern(
    () => matchesValue(matcher, ''),
    (fault) => refuse(node, fault),
  );

export function readMatchers(selector: Syntax): Matcher[] {
  const name = childNamed(selector, 'Identifier')?.text;
  const nodes = childNamed(selector, 'LabelMatchers')?.children ?? [];
  const matchers = nodes.map(readMatcher);
  const narrowing = matchers.filter((matcher, index) => !matchesEmpty(matcher, nodes[index]!));
  if (name === undefined) {
    if (narrowing.length === 0)
      refuse(selector, 'vector selector must contain at least one non-empty matcher');
    return matchers;
  }
  const second = matchers.find((matcher) => matcher.name === '__name__');
  if (second) refuse(selector, `metric name must not be set twice: ${quote(name)} or ${quote(second.value)}`);
  return [matchName(name), ...matchers];
}
