import type { Labels } from '@/lib/series/schema';
import { withLabel } from '../evaluate/labels';
import {
  allocatePoints,
  changeLines,
  isEmpty,
  keepLine,
  keepWhere,
  type Line,
  type Lines,
} from '../evaluate/line';
import { allocateValues, listSeconds, type Scope } from '../evaluate/scope';
import { selectLatest } from '../evaluate/select';
import { byFirstValue, sortWithPauses } from '../evaluate/sort';
import type { Call, Expression } from '../parse/expression';
import { estimateFraction, estimateQuantile } from './histograms';
import { applyOverTime, isWindowFunction } from './over-time';
import { applyPointwise, clamp, isPointwise, round, toVector } from './pointwise';
import { joinLabels, replaceLabel } from './relabel';

/** The labels that a selector fixes: those with one `=` and no matcher after it. */
function listFixedLabels(argument: Expression): Labels {
  let labels: Labels = {};
  const fixed = new Set<string>();
  for (const { name, operator, value } of 'matchers' in argument ? argument.matchers : []) {
    if (name === '__name__') continue;
    labels = withLabel(labels, name, operator === '=' && !fixed.has(name) ? value : '');
    if (operator === '=') fixed.add(name);
  }
  return labels;
}

async function* findAbsence(call: Call, scope: Scope): Lines {
  const argument = call.args[0]!;
  const { values, present } = allocatePoints(scope);
  present.fill(1);
  const lines = scope.vector(call.name === 'absent' ? argument : { ...call, name: 'present_over_time' });
  for await (const line of lines) keepWhere(present, line.present, 0);
  yield { labels: listFixedLabels(argument), dropsName: false, values: values.fill(1), present };
}

async function* sort(call: Call, scope: Scope): Lines {
  const lines = scope.vector(call.args[0]!);
  if (scope.query.start !== scope.query.end) {
    scope.notes.warn(
      call,
      'sort is ineffective for range queries since results are always ordered by labels',
    );
  }
  if (scope.grid.count > 1) return yield* lines;
  const kept: Line[] = [];
  for await (const line of lines) if (!isEmpty(line)) kept.push(keepLine(line, scope));
  yield* await sortWithPauses(kept, byFirstValue(call.name === 'sort' ? 1 : -1), scope.budget);
}

function readTimestamps({ args: [argument] }: Call, scope: Scope): Lines {
  if (argument!.kind === 'selector') return selectLatest(argument!, 'times', scope);
  const seconds = listSeconds(scope);
  return changeLines(scope.vector(argument!), (line) => {
    line.values.set(seconds);
    line.dropsName = true;
  });
}

async function readOnlyValue({ args }: Call, scope: Scope): Promise<Float64Array> {
  const { values, present: seen } = allocatePoints(scope);
  values.fill(NaN);
  for await (const line of scope.vector(args[0]!)) {
    for (let step = 0; step < values.length; step++) {
      if (!line.present[step]) continue;
      values[step] = seen[step] ? NaN : line.values[step]!;
      seen[step] = 1;
    }
  }
  return values;
}

const OTHERS = {
  absent: findAbsence,
  absent_over_time: findAbsence,
  clamp,
  clamp_max: clamp,
  clamp_min: clamp,
  histogram_fraction: estimateFraction,
  histogram_quantile: estimateQuantile,
  label_join: joinLabels,
  label_replace: replaceLabel,
  round,
  sort,
  sort_desc: sort,
  timestamp: readTimestamps,
  vector: ({ args }: Call, scope: Scope) => toVector(args[0], scope),
};

export function callForVector(call: Call, scope: Scope): Lines {
  const name = call.name as Exclude<Call['name'], 'pi' | 'time' | 'scalar'>;
  if (isWindowFunction(name)) return applyOverTime(call, name, scope);
  return isPointwise(name) ? applyPointwise(call, name, scope) : OTHERS[name](call, scope);
}

export async function callForScalar(call: Call, scope: Scope): Promise<Float64Array> {
  if (call.name === 'scalar') return readOnlyValue(call, scope);
  return call.name === 'time' ? listSeconds(scope) : allocateValues(scope).fill(Math.PI);
}
