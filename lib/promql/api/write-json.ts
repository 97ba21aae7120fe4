import type { Labels } from '@/lib/series/schema';
import { formatNumber } from '../functions/number-text';
import type { QueryValue } from '../result';
import type { StoredSeries } from '../source';

const POINTS_AT_ONCE = 2000;

/** As Go writes a float: JavaScript's digits, but for the specials and a two-digit exponent. */
function writeValue(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e-6 && size < Infinity) return `${value}`;
  if (value === 0) return Object.is(value, -0) ? '-0' : '0';
  if (size === Infinity) return value > 0 ? '+Inf' : '-Inf';
  return `${value}`.replace(/e-(\d)$/, 'e-0$1');
}

const writeTime = (ms: number) => (ms % 1000 === 0 ? `${ms / 1000}` : (ms / 1000).toFixed(3));

export function writeLabels(labels: Labels): string {
  return JSON.stringify(labels, Object.keys(labels).sort());
}

export function* writeList<Item>(items: Item[], write: (item: Item) => string): Generator<string> {
  yield '[';
  for (let i = 0; i < items.length; i++) yield (i ? ',' : '') + write(items[i]!);
  yield ']';
}

function* writeMatrix(series: StoredSeries[]): Generator<string> {
  // The series of a range query mostly have the same time at the same place.
  const knownTimes = new Float64Array(POINTS_AT_ONCE).fill(NaN);
  const openings = Array<string>(POINTS_AT_ONCE).fill('');
  yield '[';
  for (const [index, { labels, times, values }] of series.entries()) {
    yield `${index ? ',' : ''}{"metric":${writeLabels(labels)},"values":[`;
    for (let start = 0; start < times.length; start += POINTS_AT_ONCE) {
      const count = Math.min(POINTS_AT_ONCE, times.length - start);
      let text = '';
      for (let i = 0; i < count; i++) {
        const time = times[start + i]!;
        if (knownTimes[i] !== time) openings[i] = `"],[${writeTime((knownTimes[i] = time))},"`;
        text += openings[i]! + writeValue(values[start + i]!);
      }
      yield start === 0 ? text.slice('"],'.length) : text;
    }
    yield times.length > 0 ? '"]]}' : ']}';
  }
  yield ']';
}

/** The `data` of a query's answer, in pieces. */
export function* writeQueryValue(value: QueryValue): Generator<string> {
  yield `{"resultType":"${value.type}","result":`;
  if (value.type === 'matrix') yield* writeMatrix(value.series);
  else if (value.type === 'vector') {
    const time = writeTime(value.time);
    yield* writeList(
      value.samples,
      (sample) => `{"metric":${writeLabels(sample.labels)},"value":[${time},"${writeValue(sample.value)}"]}`,
    );
  } else {
    yield JSON.stringify([
      value.time / 1000,
      value.type === 'scalar' ? formatNumber(value.value) : value.value,
    ]);
  }
  yield '}';
}
