import { ARITHMETIC } from '../functions/arithmetic';
import type { Arithmetic, Duration } from './expression';
import { readMagnitude } from './literals';
import { refuse, type Syntax } from './syntax';

/** Prometheus counts durations in 63 bits of nanoseconds. */
const MOST_SECONDS = 2 ** 63 / 1e9;

function readDuration(node: Syntax): Duration {
  if (node.name === 'NumberDurationLiteralInDurationContext') return readMagnitude(node);
  const [first, second, third] = node.children as [Syntax, Syntax, Syntax];
  switch (first.name) {
    case 'DurationStep':
      return 'step';
    case 'DurationRange':
      return 'range';
    case 'DurationMinOf':
    case 'DurationMaxOf': {
      const operator = first.name === 'DurationMinOf' ? 'min_of' : 'max_of';
      return { operator, left: readDuration(second), right: readDuration(third) };
    }
    case 'UnaryOp':
      return { operator: first.text as Arithmetic, left: 0, right: readDuration(second) };
    default:
      if (node.children.length === 1) return readDuration(first);
      return { operator: second.text as Arithmetic, left: readDuration(first), right: readDuration(third) };
  }
}

/** In seconds. */
export type QuerySpans = Record<'step' | 'range', number>;

const OPERATIONS = { ...ARITHMETIC, min_of: Math.min, max_of: Math.max };

function toSeconds(duration: Duration, spans: QuerySpans, place: { position: string }): number {
  if (typeof duration !== 'object') return typeof duration === 'number' ? duration : spans[duration];
  const right = toSeconds(duration.right, spans, place);
  if (right === 0 && duration.operator === '/') refuse(place, 'division by zero');
  if (right === 0 && duration.operator === '%') refuse(place, 'modulo by zero');
  return OPERATIONS[duration.operator](toSeconds(duration.left, spans, place), right);
}

export function toOffsetMs(duration: Duration, spans: QuerySpans, place: { position: string }): number {
  const seconds = toSeconds(duration, spans, place);
  if (!(Math.abs(seconds) < MOST_SECONDS)) refuse(place, 'duration is out of range');
  return Math.trunc(Math.round(seconds * 1e6) / 1000);
}

export function toLengthMs(duration: Duration, spans: QuerySpans, place: { position: string }): number {
  const ms = toOffsetMs(duration, spans, place);
  return ms > 0 ? ms : refuse(place, 'duration must be greater than 0');
}

function isFixed(duration: Duration): boolean {
  return typeof duration === 'object'
    ? isFixed(duration.left) && isFixed(duration.right)
    : typeof duration === 'number';
}

/** Refuses at once a duration that no query could resolve. */
export function readCheckedDuration(node: Syntax, resolve: typeof toOffsetMs): Duration {
  const duration = readDuration(node);
  if (isFixed(duration)) resolve(duration, { step: 0, range: 0 }, node);
  return duration;
}
