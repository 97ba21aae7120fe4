import type { ValueType } from './expression';

interface Signature {
  takes: ValueType[];
  gives: ValueType;
  /** The last argument may be left out, or also repeated. */
  last?: 'optional' | 'repeated';
}

function all<const Name extends string>(names: Name[], signature: Signature) {
  return Object.fromEntries(names.map((name) => [name, signature])) as Record<Name, Signature>;
}

const giveVector = (takes: ValueType[], last?: Signature['last']): Signature => ({
  takes,
  gives: 'vector',
  last,
});

export const SIGNATURES = {
  ...all(
    ['abs', 'ceil', 'floor', 'exp', 'sqrt', 'ln', 'log2', 'log10', 'sgn', 'deg', 'rad'],
    giveVector(['vector']),
  ),
  ...all(['sin', 'cos', 'tan', 'asin', 'acos', 'atan'], giveVector(['vector'])),
  ...all(['sinh', 'cosh', 'tanh', 'asinh', 'acosh', 'atanh'], giveVector(['vector'])),
  ...all(['absent', 'sort', 'sort_desc', 'timestamp'], giveVector(['vector'])),
  ...all(['minute', 'hour', 'month', 'year', 'days_in_month'], giveVector(['vector'], 'optional')),
  ...all(['day_of_week', 'day_of_month', 'day_of_year'], giveVector(['vector'], 'optional')),
  ...all(
    ['rate', 'increase', 'delta', 'irate', 'idelta', 'deriv', 'changes', 'resets'],
    giveVector(['matrix']),
  ),
  ...all(['sum_over_time', 'avg_over_time', 'min_over_time', 'max_over_time'], giveVector(['matrix'])),
  ...all(
    ['count_over_time', 'first_over_time', 'last_over_time', 'present_over_time'],
    giveVector(['matrix']),
  ),
  ...all(['stddev_over_time', 'stdvar_over_time', 'absent_over_time'], giveVector(['matrix'])),
  ...all(['clamp_min', 'clamp_max'], giveVector(['vector', 'scalar'])),
  ...all(['pi', 'time'], { takes: [], gives: 'scalar' }),
  ...all(['scalar'], { takes: ['vector'], gives: 'scalar' }),
  vector: giveVector(['scalar']),
  clamp: giveVector(['vector', 'scalar', 'scalar']),
  round: giveVector(['vector', 'scalar'], 'optional'),
  predict_linear: giveVector(['matrix', 'scalar']),
  quantile_over_time: giveVector(['scalar', 'matrix']),
  histogram_quantile: giveVector(['scalar', 'vector']),
  histogram_fraction: giveVector(['scalar', 'scalar', 'vector']),
  label_replace: giveVector(['vector', 'string', 'string', 'string', 'string']),
  label_join: giveVector(['vector', 'string', 'string', 'string'], 'repeated'),
};

export type FunctionName = keyof typeof SIGNATURES;

export const isFunctionName = (name: string): name is FunctionName => Object.hasOwn(SIGNATURES, name);

const NATIVE_ONLY = /^histogram_(count|sum|avg|stddev|stdvar)$/;
const EXPERIMENTAL =
  /^(info|histogram_quantiles|double_exponential_smoothing|sort_by_label(_desc)?|(mad|ts_of_(first|last|min|max))_over_time|start|end|step|range|min_of|max_of|start_timestamp)$/;

export const describeExperimental = (feature: string) =>
  `${feature} is experimental in Prometheus and not supported`;

export const describeNativeOnly = (feature: string) =>
  `${feature} needs native histograms, which are not supported: use the _bucket, _sum and _count series`;

export function describeMissingFunction(name: string): string {
  if (NATIVE_ONLY.test(name)) return describeNativeOnly(`function "${name}"`);
  if (EXPERIMENTAL.test(name)) return describeExperimental(`function "${name}"`);
  return `unknown function with name "${name}"`;
}
