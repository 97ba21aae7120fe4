import type { SyntaxNode } from '@lezer/common';
import { parser } from '@prometheus-io/lezer-promql';
import { searchTime } from '@/lib/series/samples';
import { QueryError } from '../result';
import { describeMissingFunction, isFunctionName } from './signatures';

const MOST_CHARACTERS = 32_768;
const MOST_DEPTH = 128;

/** A node of the grammar's tree, without comments. */
export interface Syntax {
  name: string;
  text: string;
  position: string;
  children: Syntax[];
}

export function refuse({ position }: { position: string }, cause: string): never {
  throw new QueryError('bad_data', `${position}: parse error: ${cause}`);
}

export const childNamed = (node: Syntax | undefined, name: string) =>
  node?.children.find((child) => child.name === name);

const strictParser = parser.configure({ strict: true });

const TEXT_OR_COMMENT = /"(?:[^"\\\n]|\\[^])*"?|'(?:[^'\\\n]|\\[^])*'?|`[^`]*`?|#.*/;
const RESPELLED = /(?<![\w.])(?:(?:step|range|min_of|max_of)(?=\s*\()|0x|\d+\.(?!\d))/;
const TOKENS = new RegExp(`${TEXT_OR_COMMENT.source}|(${RESPELLED.source})`, 'gi');

/** Prometheus takes `STEP()`, `0X1F` and `2.`, and its grammar for editors does not. No character moves. */
function respell(text: string): string {
  return text.replace(TOKENS, (token, odd?: string) => odd?.toLowerCase().replace('.', '0') ?? token);
}

function describeUnexpected(text: string, at: number): [number, string] {
  const rest = text.slice(at).trimStart();
  if (!rest) return [text.length, text.trim() ? 'unexpected end of input' : 'no expression found in input'];
  const before = text.slice(Math.max(0, at - 200), at);
  const called = rest.startsWith('(') ? /([a-z_][\w:]*)\s*$/i.exec(before) : null;
  if (called && !isFunctionName(called[1]!))
    return [at - called[0].length, describeMissingFunction(called[1]!)];
  return [text.length - rest.length, `unexpected ${JSON.stringify(/^(\w{1,40}|[^])/u.exec(rest)![0])}`];
}

export function readSyntax(text: string): Syntax {
  if (text.length > MOST_CHARACTERS)
    refuse({ position: '1:1' }, `a query has at most ${MOST_CHARACTERS} characters`);
  const lineStarts = Float64Array.from(`\n${text}`.matchAll(/\n/g), ({ index }) => index);
  function locate(at: number): string {
    const line = searchTime(lineStarts, at + 1);
    return `${line}:${at - lineStarts[line - 1]! + 1}`;
  }

  function convert(node: SyntaxNode, depth: number): Syntax {
    const position = locate(node.from);
    if (depth > MOST_DEPTH) {
      refuse({ position }, `the query is nested too deeply: the limit is ${MOST_DEPTH} levels`);
    }
    const children: Syntax[] = [];
    for (let child = node.firstChild; child; child = child.nextSibling) {
      if (child.name !== 'LineComment') children.push(convert(child, depth + 1));
    }
    return { name: node.name, text: text.slice(node.from, node.to), position, children };
  }

  let top: SyntaxNode;
  try {
    top = strictParser.parse(respell(text)).topNode;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const stop = Number(/\d+/.exec(error.message)?.[0] ?? 0);
    // The parser also stops where it is too deep, which the part that it has read shows.
    if (stop > MOST_DEPTH) convert(parser.parse(text.slice(0, stop)).topNode, 0);
    const [at, cause] = describeUnexpected(text, stop);
    refuse({ position: locate(at) }, cause);
  }
  return convert(top, 0).children[0]!;
}
