import type { QuerySpans } from '../parse/duration';
import type { Expression } from '../parse/expression';
import { QueryError } from '../result';
import type { Budget, Source } from '../source';
import type { Lines } from './line';

/** The times at which an expression is evaluated. */
export interface Grid {
  start: number;
  stepMs: number;
  count: number;
}

const MOST_NOTES = 10;

export class Notes {
  readonly warnings = new Set<string>();
  readonly infos = new Set<string>();

  warn({ position }: Expression, message: string) {
    if (this.warnings.size < MOST_NOTES) this.warnings.add(`PromQL warning: ${message} (${position})`);
  }

  inform({ position }: Expression, message: string) {
    if (this.infos.size < MOST_NOTES) this.infos.add(`PromQL info: ${message} (${position})`);
  }
}

/** What every part of an evaluation is given. It reaches its operands through `vector` and `scalar`. */
export interface Scope {
  grid: Grid;
  query: { start: number; end: number; spans: QuerySpans };
  source: Source;
  budget: Budget;
  notes: Notes;
  vector(expression: Expression): Lines;
  /** A value for each step, in an array that is the caller's. */
  scalar(expression: Expression): Promise<Float64Array>;
  on(grid: Grid): Scope;
}

export function fail(message: string): never {
  throw new QueryError('execution', message);
}

export function allocateValues({ grid, budget }: Scope): Float64Array {
  budget.hold(grid.count);
  return new Float64Array(grid.count);
}

export function allocateFlags({ grid, budget }: Scope): Uint8Array {
  budget.hold(Math.ceil(grid.count / 8));
  return new Uint8Array(grid.count);
}

export function listTimes(scope: Scope): Float64Array {
  const { start, stepMs } = scope.grid;
  const times = allocateValues(scope);
  for (let step = 0; step < times.length; step++) times[step] = start + step * stepMs;
  return times;
}

export const listSeconds = (scope: Scope) => listTimes(scope).map((time) => time / 1000);

/** The parser lets only literals be strings. */
export const textOf = (expression: Expression | undefined) =>
  expression?.kind === 'string' ? expression.value : '';
