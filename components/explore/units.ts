import { formatLatency, formatPercent } from '@/components/ui/format-number';
import { SECOND } from '@/lib/platform/duration';

const BYTE_UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'];
const digits = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3 });
const compact = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3, notation: 'compact' });

function formatPlain(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-4)) return value.toExponential(2);
  return (size < 1000 ? digits : compact).format(value);
}

function formatBytes(bytes: number): string {
  const power = BYTE_UNITS.findIndex((_, index) => bytes < 999.5 * 1024 ** index);
  return power < 0 ? `${formatPlain(bytes)} B` : `${formatPlain(bytes / 1024 ** power)} ${BYTE_UNITS[power]}`;
}

const FORMATS = new Map<string, (size: number) => string>([
  ['bytes', formatBytes],
  ['bytes/s', (size) => `${formatBytes(size)}/s`],
  [
    'seconds',
    (size) => (size > 0 && size < 1e-3 ? `${formatPlain(size * 1e6)} µs` : formatLatency(size * SECOND)),
  ],
  ['ratio', (size) => formatPercent(size * 100)],
  ['percent', formatPercent],
]);

/** A unit that is not known follows the number as a word. */
export function formatValue(value: number | null, unit: string | null): string {
  if (value === null) return '–';
  const format = FORMATS.get(unit ?? '');
  if (format) return (value < 0 ? '-' : '') + format(Math.abs(value));
  return unit ? `${formatPlain(value)} ${unit}` : formatPlain(value);
}

const NO_OPERANDS = /"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|`[^`]*`|#.*/g;
const LABELS = /\{[^}]*\}|\[[^\]]*\]|\b(by|without|on|ignoring|group_left|group_right)\s*\([^)]*\)/gi;
const CHANGES_UNIT =
  /[*/^%]|\b(bool|count\w*|group|changes|resets|absent\w*|present_over_time|timestamp|stdvar\w*|sqrt|ln|log\d+|exp|sgn|histogram_fraction)\b/i;

function unitOfMetric(name: string, expression: string): string | null {
  const [, unit = null, part] = /_(bytes|seconds|ratio)(?:_(total|sum|bucket))?$/.exec(name) ?? [];
  if (/_(time|timestamp)_seconds$/.test(name)) return null;
  if (part === 'bucket') return /\bhistogram_quantile\b/.test(expression) ? unit : null;
  if (/\b(i?rate|deriv)\s*\(/.test(expression)) return unit === 'bytes' ? 'bytes/s' : null;
  return unit;
}

/** From the endings of the metrics' names. In doubt there is none, since a wrong unit is a wrong number. */
export function guessUnit(query: string): string | null {
  const expression = query.replace(NO_OPERANDS, '').replace(LABELS, ' ');
  if (CHANGES_UNIT.test(expression)) return null;
  const names =
    expression.match(/(?<![\w.:])(?!(?:and|or|unless|offset)\b)[a-z_:][\w:]*(?![\w:]|\s*\()/gi) ?? [];
  const [unit = null, ...others] = new Set(names.map((name) => unitOfMetric(name, expression)));
  return others.length === 0 ? unit : null;
}
