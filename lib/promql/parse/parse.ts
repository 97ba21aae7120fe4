import type { Matcher } from '@/lib/series/matcher';
import { buildAggregation, buildCall } from './calls';
import type { Expression } from './expression';
import { readMagnitude, readString } from './literals';
import { applyOperator, applySign, POWER, precedenceOf } from './operators';
import { limitPatterns } from './pattern';
import { readMatchers } from './selector';
import { applySuffix, SUFFIXES } from './suffixes';
import { readSyntax, refuse, type Syntax } from './syntax';

interface Token {
  role: 'sign' | 'operand' | 'suffix' | 'operator';
  node: Syntax;
}

/**
 * The grammar is made for editors, and reads `a + b offset 1m` as `(a + b) offset 1m` and `-2 ^ 2` as
 * `(-2) ^ 2`. So a run of operators is laid out in the order of the text, to be bound again.
 */
function flatten(node: Syntax, tokens: Token[]): Token[] {
  const { name, children } = node;
  if (name === 'BinaryExpr') {
    flatten(children[0]!, tokens).push({ role: 'operator', node });
    flatten(children.at(-1)!, tokens);
  } else if (name === 'UnaryExpr') {
    tokens.push({ role: 'sign', node });
    flatten(children[1]!, tokens);
  } else if (SUFFIXES.has(name)) {
    flatten(children[0]!, tokens).push({ role: 'suffix', node });
  } else {
    if (node.text.startsWith('-')) tokens.push({ role: 'sign', node });
    tokens.push({ role: 'operand', node });
  }
  return tokens;
}

function buildOperand(node: Syntax): Expression {
  const { position } = node;
  switch (node.name) {
    case 'NumberDurationLiteral':
      return { kind: 'number', type: 'scalar', position, value: readMagnitude(node) };
    case 'StringLiteral':
      return { kind: 'string', type: 'string', position, value: readString(node) };
    case 'VectorSelector':
      return { kind: 'selector', type: 'vector', position, matchers: readMatchers(node) };
    case 'ParenExpr':
      return build(node.children[0]!);
    case 'FunctionCall':
      return buildCall(node, build);
    default:
      return buildAggregation(node, build);
  }
}

function build(top: Syntax): Expression {
  const tokens = flatten(top, []);
  let next = 0;

  function readTerm(): Expression {
    const { role, node } = tokens[next++]!;
    if (role === 'sign') return applySign(readOperation(POWER), node);
    let term = buildOperand(node);
    for (let isBare = node.name !== 'ParenExpr'; tokens[next]?.role === 'suffix'; isBare = true) {
      term = applySuffix(term, tokens[next++]!.node, isBare);
    }
    return term;
  }

  function readOperation(loosest: number): Expression {
    let left = readTerm();
    while (next < tokens.length && precedenceOf(tokens[next]!.node) >= loosest) {
      const { node } = tokens[next++]!;
      left = applyOperator(left, readOperation(Math.min(precedenceOf(node) + 1, POWER)), node);
    }
    return left;
  }

  return readOperation(0);
}

/** Throws a `QueryError` that gives the position and the cause. */
export function parseQuery(text: string): Expression {
  return build(limitPatterns(readSyntax(text)));
}

/** A selector alone, such as `up{job="api"}`. */
export function parseSelector(text: string): Matcher[] {
  const node = limitPatterns(readSyntax(text));
  return node.name === 'VectorSelector'
    ? readMatchers(node)
    : refuse(node, 'expected a series selector, such as up{job="api"}');
}
