import type { Metric } from './read-metric';

const UNITS = new Map(
  Object.entries({
    d: 'days',
    h: 'hours',
    min: 'minutes',
    s: 'seconds',
    ms: 'milliseconds',
    us: 'microseconds',
    ns: 'nanoseconds',
    By: 'bytes',
    KiBy: 'kibibytes',
    MiBy: 'mebibytes',
    GiBy: 'gibibytes',
    TiBy: 'tebibytes',
    KBy: 'kilobytes',
    kBy: 'kilobytes',
    MBy: 'megabytes',
    GBy: 'gigabytes',
    TBy: 'terabytes',
    m: 'meters',
    V: 'volts',
    A: 'amperes',
    J: 'joules',
    W: 'watts',
    g: 'grams',
    Cel: 'celsius',
    Hz: 'hertz',
    '%': 'percent',
    1: '',
  }),
);
const PER_UNITS = new Map(
  Object.entries({ s: 'second', m: 'minute', h: 'hour', d: 'day', w: 'week', mo: 'month', y: 'year' }),
);

const wordsIn = (text: string): string[] => text.match(/[a-zA-Z0-9:]+/g) ?? [];

function spell(unit: string, spellings: Map<string, string>): string {
  return /[{}]/.test(unit) ? '' : wordsIn(spellings.get(unit.trim()) ?? unit).join('_');
}

/** `By/s` gives `bytes` and `per_second`. */
function unitWords(unit: string): string[] {
  const [main = '', ...rest] = unit.split('/');
  const per = spell(rest.join('/'), PER_UNITS);
  return [spell(main, UNITS), per && `per_${per}`].filter(Boolean);
}

export function typeOf({ kind, isMonotonic }: Metric) {
  if (kind === 'sum') return isMonotonic ? 'counter' : 'gauge';
  return kind === 'exponentialHistogram' ? 'histogram' : kind;
}

/** The name and unit as Prometheus would have them. The name is empty if it has no letter or digit. */
export function translateName(metric: Metric): { name: string; unit: string } {
  const given = wordsIn(metric.name);
  if (given.length === 0) return { name: '', unit: '' };
  const type = typeOf(metric);
  const units = unitWords(metric.unit);
  const isRatio = type === 'gauge' && metric.unit === '1';
  const ending = type === 'counter' ? 'total' : isRatio ? 'ratio' : '';
  const words = [...given, ...units.filter((word) => !given.includes(word))].filter(
    (word) => word !== ending,
  );
  if (ending) words.push(ending);
  return { name: words.join('_').replace(/^(?=\d)/, '_'), unit: units.join('_') };
}

export function labelName(key: string): string {
  const name = key.replace(/[^a-zA-Z0-9_]/gu, '_');
  if (/^\d/.test(name)) return `key_${name}`;
  return /^_(?!_)/.test(name) ? `key${name}` : name;
}

/** A bound or a quantile as Prometheus writes it in a label, which is never with an exponent. */
export function formatBound(bound: number): string {
  if (Math.abs(bound) === Infinity) return bound > 0 ? '+Inf' : '-Inf';
  const text = String(bound);
  const [, sign, first, rest = '', exponent] = /^(-?)(\d)(?:\.(\d+))?e(.+)$/.exec(text) ?? [];
  if (exponent === undefined) return text;
  const power = Number(exponent);
  return power < 0
    ? `${sign}0.${'0'.repeat(-power - 1)}${first}${rest}`
    : `${sign}${first}${rest.padEnd(power, '0')}`;
}
