import { SEVERITIES, type LogSeverity } from '../line';
import { jsonFields, plainText } from './shape-message';

const NAMES: Record<LogSeverity, string> = {
  trace: 'trace trc finest finer verbose',
  debug: 'debug dbg fine',
  info: 'info inf information notice log',
  warning: 'warning warn wrn',
  error: 'error err severe',
  fatal: 'fatal ftl critical crit panic emerg emergency alert',
};
const BY_NAME = new Map(
  Object.entries(NAMES).flatMap(([severity, names]) =>
    names.split(' ').map((name) => [name, severity as LogSeverity] as const),
  ),
);
const WORDS = [...BY_NAME.keys()].join('|');
/** A level is written in capitals, in brackets, between tabs, or first with a colon; "no error found" has none. */
const LEVEL = new RegExp(
  `\\b(?:level|lvl|severity)"?[=:] ?"?(\\w+)|(?<![\\w/=.-])(${WORDS.toUpperCase()})(?![\\w/=.-])|[[\\t](?:\\w+:)?(${WORDS}|Warning|Error)[\\]\\t]|^(${WORDS}|Warning|Fatal)(?: error)?:`,
);
const KLOG = /^[IWEF]\d{4} \d\d:/;
const KLOG_LEVELS: Record<string, LogSeverity> = { I: 'info', W: 'warning', E: 'error', F: 'fatal' };
const THROWN =
  /^(?:Traceback \(most|Exception in thread|(?:Uncaught )?[\w.$]{0,120}(?:Error|Exception)(?::| \[|$))/m;
const LEVEL_KEYS = ['level', 'severity', 'levelname', 'log.level', 'lvl', 'LogLevel', '@l', '@level'];

export function severityOf(level: unknown): LogSeverity | null {
  // pino and Bunyan count in tens.
  if (typeof level === 'number') return SEVERITIES[Math.floor(level / 10) - 1] ?? null;
  return typeof level === 'string' ? (BY_NAME.get(level.toLowerCase()) ?? null) : null;
}

/** The severity that the text itself states, for a line whose sender gave none. */
export function guessSeverity(body: string): LogSeverity | null {
  const text = plainText(body);
  const fields = jsonFields(text);
  if (fields) return severityOf(LEVEL_KEYS.map((key) => fields[key]).find((level) => level !== undefined));
  const start = text.slice(0, 200);
  if (KLOG.test(start)) return KLOG_LEVELS[start[0]!]!;
  const thrownAt = start.search(THROWN);
  const found = LEVEL.exec(thrownAt < 0 ? start : start.slice(0, thrownAt));
  return severityOf(found?.slice(1).find(Boolean)) ?? (thrownAt < 0 ? null : 'error');
}
