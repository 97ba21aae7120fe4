import { DEFAULT_PROJECT_ID } from '@/lib/access/contracts';
import { formatDuration } from '@/lib/platform/duration';
import { fileKey, isDurationField } from '../keys';

/** Text whose `${NAME}` are meant as variables. */
export class Template {
  constructor(readonly text: string) {}
}

export const asLiteral = (text: string) => text.replace(/\$\{[A-Za-z_]\w*\}/g, '$$$&');

/** For tables in which no project means all of them. */
export const evenIfDefault = (project?: string) => project && new Template(asLiteral(project));

const DEFAULTS: Record<string, unknown> = {
  project: DEFAULT_PROJECT_ID,
  allowPrivate: false,
  continued: false,
  degraded: false,
  emergency: false,
  followRedirects: true,
  forMs: 0,
  ignoreErrors: false,
  ignoreLatency: false,
  paused: false,
  public: false,
  severity: 'warning',
};
const MEANT_WHEN_EMPTY = new Set(['environments', 'workflows', 'projects']);

// The other keys follow by the alphabet.
const LEADING =
  `id name email label title domain project continued kind scope role target url method promql query
  json header everyMs cron starts ends repeat`.split(/\s+/);
const RANKS = new Map(LEADING.map((field, index) => [field, index - LEADING.length]));
const rankOf = (field: string) => RANKS.get(field) ?? 0;

const LINE_WIDTH = 100;

function printText(text: string): string {
  if (/["\\]/.test(text) && !/['\p{Cc}]/u.test(text)) return `'${text}'`;
  if (text.includes('\n') && !/'''|'$|[^\P{Cc}\n\t]/u.test(text)) return `'''\n${text}'''`;
  return JSON.stringify(text).replaceAll('\x7f', '\\u007f');
}

const printKey = (key: string) => (/^[\w-]+$/.test(key) ? key : JSON.stringify(key));
const inBraces = (pairs: string[]) => (pairs.length > 0 ? `{ ${pairs.join(', ')} }` : '{}');

function printValue(value: unknown): string {
  if (value instanceof Template) return printText(value.text);
  if (typeof value === 'string') return printText(asLiteral(value));
  if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) return value.toExponential();
  if (value instanceof Map)
    return inBraces([...value].map(([key, item]) => `${printKey(String(key))} = ${printValue(item)}`));
  if (Array.isArray(value)) {
    const items = value.map(printValue);
    const inOneLine = `[${items.join(', ')}]`;
    return inOneLine.length <= LINE_WIDTH ? inOneLine : `[\n${items.map((item) => `  ${item},\n`).join('')}]`;
  }
  return typeof value === 'object' && value !== null ? inBraces(printPairs(value)) : String(value);
}

function printPairs(fields: object): string[] {
  const given: [string, unknown][] = Object.entries(fields);
  return given
    .filter(([field, value]) => value != null && value !== DEFAULTS[field])
    .sort(([a], [b]) => rankOf(a) - rankOf(b) || (a < b ? -1 : 1))
    .flatMap(([field, value]) => {
      const printed = printValue(isDurationField(field) ? formatDuration(Number(value)) : value);
      const isEmpty = (printed === '[]' || printed === '{}') && !MEANT_WHEN_EMPTY.has(field);
      return isEmpty ? [] : `${fileKey(field)} = ${printed}`;
    });
}

/** A table of API fields, or none when all have their defaults. The keys of a `Map` are users' own. */
export function printTable(header: string, fields: object = {}): string[] {
  const pairs = printPairs(fields);
  return pairs.length > 0 ? [`${header}\n${pairs.join('\n')}\n`] : [];
}
