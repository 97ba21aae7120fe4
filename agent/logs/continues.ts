const ALWAYS = /^(?:\s|$|Caused by: |During handling of the above|The above exception was|[}\]][,;]?$)/;
/** With its package, as Java prints one below the logger's own line. */
const JAVA_EXCEPTION = /^(?:[a-z][\w$]*\.){1,12}[\w$]*(?:Exception|Error|Throwable)(?::|$)/;
const GO_PANIC = /^(?:panic|fatal error): |http: panic serving/;
const GO_STACK =
  /^(?:goroutine \d+ |created by |\[signal |exit status \d|runtime stack:|[\w./*()[\]@%-]+\(.*\)$)/;
/** Before an uncaught error Node.js prints its place, the line of source and a caret. */
const NODE_PLACE = /^(?:\/|file:|node:)\S+:\d+$/;
const NODE_ERROR = /^(?:\^+$|[\w.]*(?:Error|Exception)\b|Node\.js v\d)/;
const TRACEBACK = 'Traceback (most recent call last):';

/** An entry as far as it has been read. */
export interface Begun {
  first: string;
  last: string;
  /** Between the head of a Python traceback and the line that names its exception. */
  inTraceback: boolean;
}

export const begin = (line: string): Begun => ({ first: line, last: line, inTraceback: line === TRACEBACK });

function continues({ first, last, inTraceback }: Begun, line: string): boolean {
  if (ALWAYS.test(line) || inTraceback) return true;
  // It belongs to a line that announces it, and not to whatever was printed before a crash.
  if (line === TRACEBACK)
    return last === '' || (last === first && /error|exception|critical|fail/i.test(first));
  if (JAVA_EXCEPTION.test(line)) return last.trim() === '' || last === first;
  if (NODE_PLACE.test(first)) return last === first || NODE_ERROR.test(line);
  return GO_STACK.test(line) && GO_PANIC.test(first);
}

/** Whether the line is a part of the entry, which then moves on to it. */
export function extend(entry: Begun, line: string): boolean {
  if (!continues(entry, line)) return false;
  entry.last = line;
  entry.inTraceback = line === TRACEBACK || (entry.inTraceback && /^\s/.test(line));
  return true;
}
