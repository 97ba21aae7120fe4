import type { Arithmetic, Comparison } from '../parse/expression';

type Operation = (left: number, right: number) => number;

/** Unlike `**`, IEEE 754 gives 1 for any power of 1, and for an infinite power of -1. */
const power: Operation = (base, exponent) =>
  base === 1 || (base === -1 && Math.abs(exponent) === Infinity) ? 1 : base ** exponent;

export const ARITHMETIC: Record<Arithmetic, Operation> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '%': (left, right) => left % right,
  '^': power,
  atan2: Math.atan2,
};

/** Calling through `ARITHMETIC` would box every result, so the common operators are spelled out. */
export function calculate(operator: Arithmetic, left: Float64Array, right: Float64Array, out: Float64Array) {
  const count = out.length;
  if (operator === '+') for (let i = 0; i < count; i++) out[i] = left[i]! + right[i]!;
  else if (operator === '-') for (let i = 0; i < count; i++) out[i] = left[i]! - right[i]!;
  else if (operator === '*') for (let i = 0; i < count; i++) out[i] = left[i]! * right[i]!;
  else if (operator === '/') for (let i = 0; i < count; i++) out[i] = left[i]! / right[i]!;
  else
    for (let i = 0, operation = ARITHMETIC[operator]; i < count; i++) out[i] = operation(left[i]!, right[i]!);
}

/** Writes 1 where the comparison holds, and 0 elsewhere. */
export function compare(operator: Comparison, left: Float64Array, right: Float64Array, out: Uint8Array) {
  const count = out.length;
  if (operator === '==') for (let i = 0; i < count; i++) out[i] = left[i] === right[i] ? 1 : 0;
  else if (operator === '!=') for (let i = 0; i < count; i++) out[i] = left[i] !== right[i] ? 1 : 0;
  else if (operator === '<') for (let i = 0; i < count; i++) out[i] = left[i]! < right[i]! ? 1 : 0;
  else if (operator === '<=') for (let i = 0; i < count; i++) out[i] = left[i]! <= right[i]! ? 1 : 0;
  else compare(operator === '>' ? '<' : '<=', right, left, out);
}

/** What `sum`, the rounded `a + b`, lost. Adding these up beside a sum compensates it. */
export function roundingError(a: number, b: number, sum: number): number {
  const part = sum - a;
  return a - (sum - part) + (b - part);
}

/** The error is no number once the sum has been infinite. */
export const compensate = (sum: number, error: number) => (error - error === 0 ? sum + error : sum);

/** Scaling by this is exact, and keeps the sum behind an average from overflowing. */
export const SHRINK = 2 ** -32;
