import type { Matcher } from '@/lib/series/matcher';
import type { FunctionName } from './signatures';

export type ValueType = 'scalar' | 'string' | 'vector' | 'matrix';

export type Arithmetic = '+' | '-' | '*' | '/' | '%' | '^' | 'atan2';
export type Comparison = '==' | '!=' | '<' | '<=' | '>' | '>=';
type SetOperator = 'and' | 'or' | 'unless';
export type Operator = Arithmetic | Comparison | SetOperator;

export type Reducer = 'sum' | 'avg' | 'min' | 'max' | 'count' | 'group' | 'stddev' | 'stdvar';
export type Aggregator = Reducer | 'topk' | 'bottomk' | 'quantile' | 'count_values';

/** A number is seconds. `step` and `range` are those of the query, so they are known only when it runs. */
export type Duration =
  number | 'step' | 'range' | { operator: Arithmetic | 'min_of' | 'max_of'; left: Duration; right: Duration };

interface Node<Kind, Type extends ValueType> {
  kind: Kind;
  type: Type;
  /** `line:column`, for messages. */
  position: string;
}

export interface Shifted {
  offset?: Duration;
  /** In milliseconds. */
  at?: number | 'start' | 'end';
}

/** Either only these labels, or all but these and the metric's name. */
export interface Grouping {
  only: boolean;
  names: string[];
}

export interface Selector extends Node<'selector', 'vector'>, Shifted {
  matchers: Matcher[];
}

export interface RangeSelector extends Node<'range', 'matrix'>, Shifted {
  matchers: Matcher[];
  window: Duration;
}

export interface Subquery extends Node<'subquery', 'matrix'>, Shifted {
  inner: Expression;
  window: Duration;
  step: Duration | undefined;
}

export interface Call extends Node<'call', ValueType> {
  name: FunctionName;
  args: Expression[];
}

export interface Aggregation extends Node<'aggregation', 'vector'> {
  operator: Aggregator;
  grouping: Grouping;
  parameter: Expression | undefined;
  inner: Expression;
}

export interface Binary extends Node<'binary', 'scalar' | 'vector'> {
  operator: Operator;
  left: Expression;
  right: Expression;
  isBool: boolean;
  matching: Grouping;
  /** The side that may have many series for one of the other, and the labels it takes from that one. */
  many: { side: 'left' | 'right'; include: string[] } | undefined;
}

export type Expression =
  | (Node<'number', 'scalar'> & { value: number })
  | (Node<'string', 'string'> & { value: string })
  | (Node<'negation', ValueType> & { inner: Expression })
  | Selector
  | RangeSelector
  | Subquery
  | Call
  | Aggregation
  | Binary;

export const TYPE_NAMES: Record<ValueType, string> = {
  scalar: 'scalar',
  string: 'string',
  vector: 'instant vector',
  matrix: 'range vector',
};

export const isComparison = (operator: Operator): operator is Comparison => /^[=!<>]/.test(operator);

export const isSetOperator = (operator: Operator): operator is SetOperator =>
  operator === 'and' || operator === 'or' || operator === 'unless';
