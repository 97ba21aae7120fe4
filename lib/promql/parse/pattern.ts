import { RE2JSException } from 're2js';
import { readString } from './literals';
import { refuse, type Syntax } from './syntax';

const MOST_REPEATED = 5000;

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

/** How many pieces a pattern gains when its repeats, such as `{100}`, are written out. */
function countRepeated(pattern: string): number {
  const opened: number[] = [];
  let [size, last, gained] = [0, 0, 0];
  for (const [piece, times] of pattern.matchAll(PIECES)) {
    if (times) {
      const more = last * Math.max(0, Math.min(Number(times), 1000) - 1);
      [size, last, gained] = [size + more, last + more, gained + more];
    } else if (piece === '(') opened.push(size);
    else if (piece === ')') last = size - (opened.pop() ?? 0) || last;
    else [size, last] = [size + 1, 1];
  }
  return gained;
}

function sumRepeated(node: Syntax): number {
  if (node.name === 'StringLiteral') return countRepeated(readString(node));
  return node.children.reduce((sum, child) => sum + sumRepeated(child), 0);
}

/** Compiling cannot pause, and a short pattern can repeat itself into seconds of it. */
export function limitRepeats(query: Syntax): Syntax {
  if (sumRepeated(query) <= MOST_REPEATED) return query;
  refuse(query, `the {n} repeats in a query's regular expressions may add up to at most ${MOST_REPEATED}`);
}
