import { RE2JSException } from 're2js';
import { readString } from './literals';
import { refuse, type Syntax } from './syntax';

const MOST_GROWTH = 5000;

/** Runs what compiles a pattern, and hands a fault of that pattern to `report`. */
export function tryPattern<Result>(use: () => Result, report: (fault: string) => never): Result {
  try {
    return use();
  } catch (error) {
    if (error instanceof RE2JSException) report(error.message);
    throw error;
  }
}

const PIECES =
  /\\Q[^]*?(?:\\E|$)|\\x\{\w*\}|\\[^]|\[\^?\]?(?:\[:\^?\w+:\]|\\[^]|[^\]])*\]?|\{(?:\d+,)?(\d+),?\}|[^]/g;

/** A Unicode class takes as long to compile as many letters, and a wide range that ignores case far longer. */
function weighClass(piece: string, ignoresCase: boolean): number {
  const ranges = ignoresCase && piece.startsWith('[') ? piece.match(/-(\\x\{|[\u0600-\uffff])/g) : null;
  return 50 * (piece.match(/\\p/gi)?.length ?? 0) + 1000 * (ranges?.length ?? 0);
}

/** How many pieces a pattern gains when its classes and its repeats, such as `{100}`, are written out. */
function measureGrowth(pattern: string): number {
  const ignoresCase = /\(\?[msU]*i/.test(pattern);
  const opened: number[] = [];
  let [size, last, gained] = [0, 0, 0];
  for (const [piece, times] of pattern.matchAll(PIECES)) {
    gained += weighClass(piece, ignoresCase);
    if (times) {
      const more = last * Math.max(0, Math.min(Number(times), 1000) - 1);
      [size, last, gained] = [size + more, last + more, gained + more];
    } else if (piece === '(') opened.push(size);
    else if (piece === ')') last = size - (opened.pop() ?? 0) || last;
    else [size, last] = [size + 1, 1];
  }
  return gained;
}

function sumGrowth(node: Syntax): number {
  if (node.name === 'StringLiteral') return measureGrowth(readString(node));
  return node.children.reduce((sum, child) => sum + sumGrowth(child), 0);
}

/** Compiling cannot pause, and a short pattern can repeat itself into seconds of it. */
export function limitPatterns(query: Syntax): Syntax {
  if (sumGrowth(query) <= MOST_GROWTH) return query;
  refuse(
    query,
    `the regular expressions are too complex: their {n} repeats and Unicode classes may add up to at most ${MOST_GROWTH} pieces`,
  );
}
