import {
  allocatePoints,
  changeLines,
  isEmpty,
  WORK_BETWEEN_PAUSES,
  type Lines,
  type Points,
} from '../evaluate/line';
import type { Scope } from '../evaluate/scope';
import { selectMatrix, summarize } from '../evaluate/select';
import type { Call, RangeSelector, Subquery } from '../parse/expression';
import { quote } from '../parse/literals';
import { SHRINK } from './arithmetic';
import { evaluateQuantiles, Ranking } from './order';
import { compareLastTwo, countTurns, extrapolate, fitLine } from './rates';
import { slideCovariance, slideExtreme, slideSum } from './sliding';
import { Windows, type WindowFunction } from './windows';

function average(windows: Windows, out: Points) {
  const { starts, stops, values: samples } = windows;
  const { values } = out;
  slideSum(windows, samples, 0, out);
  let isFinite = true;
  for (let step = 0; step < values.length; step++) {
    isFinite &&= Number.isFinite(values[step]);
    values[step]! /= stops[step]! - starts[step]!;
  }
  if (isFinite) return;
  const shrunk = windows.spare(2);
  for (let i = 0; i < samples.length; i++) shrunk[i] = samples[i]! * SHRINK;
  const sums = windows.spare(3, values.length).subarray(0, values.length);
  slideSum(windows, shrunk, 0, { values: sums, present: out.present });
  for (let step = 0; step < values.length; step++) {
    if (!Number.isFinite(values[step])) values[step] = sums[step]! / (stops[step]! - starts[step]!) / SHRINK;
  }
}

function pickSamples({ values }: Windows, indexes: Int32Array, shift: number, out: Points) {
  for (let step = 0; step < indexes.length; step++)
    if (out.present[step]) out.values[step] = values[indexes[step]! + shift]!;
}

/** Past these, ranking a window afresh is quicker than keeping it sorted. */
const MOST_SORTED = 30_000;
const MOST_MOVES = 128;

/** Moves a ranking from the window before `step`, which it holds unless it is empty. Gives the work done. */
function advanceRanking({ values, starts, stops }: Windows, step: number, ranking: Ranking): number {
  const start = starts[step]!;
  const stop = stops[step]!;
  const moves = ranking.size > 0 ? start - starts[step - 1]! + stop - stops[step - 1]! : Infinity;
  if (moves > Math.min(MOST_MOVES, (stop - start) / 2) || stop - start > MOST_SORTED) {
    ranking.clear();
    for (let i = start; i < stop; i++) ranking.add(values[i]!);
  } else {
    ranking.sort();
    for (let i = starts[step - 1]!; i < start; i++) ranking.remove(values[i]!);
    for (let i = stops[step - 1]!; i < stop; i++) ranking.insert(values[i]!);
  }
  return stop - start;
}

async function slideQuantile(windows: Windows, { values, present }: Points) {
  const ranking = new Ranking(windows.spare(0));
  for (let step = 0, work = 0; step < values.length; step++) {
    work += advanceRanking(windows, step, ranking);
    if (present[step]) values[step] = ranking.quantile(windows.parameter[step]!);
    if (work < WORK_BETWEEN_PAUSES) continue;
    work = 0;
    await windows.scope.budget.pause();
  }
}

const NEED_TWO_SAMPLES = {
  rate: (windows, out) => extrapolate(windows, 'rate', out),
  increase: (windows, out) => extrapolate(windows, 'increase', out),
  delta: (windows, out) => extrapolate(windows, 'delta', out),
  irate: (windows, out) => compareLastTwo(windows, 'irate', out),
  idelta: (windows, out) => compareLastTwo(windows, 'idelta', out),
  deriv: (windows, out) => fitLine(windows, 'deriv', out),
  predict_linear: (windows, out) => fitLine(windows, 'predict_linear', out),
} satisfies Record<string, WindowFunction>;

const WINDOW_FUNCTIONS = {
  ...NEED_TWO_SAMPLES,
  changes: (windows, out) => countTurns(windows, 'changes', out),
  resets: (windows, out) => countTurns(windows, 'resets', out),
  sum_over_time: (windows, out) => slideSum(windows, windows.values, 0, out),
  avg_over_time: average,
  min_over_time: (windows, out) => slideExtreme(windows, -1, out),
  max_over_time: (windows, out) => slideExtreme(windows, 1, out),
  first_over_time: (windows, out) => pickSamples(windows, windows.starts, 0, out),
  last_over_time: (windows, out) => pickSamples(windows, windows.stops, -1, out),
  present_over_time: (_, out) => void out.values.fill(1),
  quantile_over_time: slideQuantile,
  count_over_time({ starts, stops }, { values }) {
    for (let step = 0; step < values.length; step++) values[step] = stops[step]! - starts[step]!;
  },
  stdvar_over_time: (windows, out) => slideCovariance(windows, windows.values, windows.values, out),
  stddev_over_time(windows, out) {
    slideCovariance(windows, windows.values, windows.values, out);
    for (let step = 0; step < out.values.length; step++) out.values[step] = Math.sqrt(out.values[step]!);
  },
} satisfies Record<string, WindowFunction>;

type WindowFunctionName = keyof typeof WINDOW_FUNCTIONS;

export const isWindowFunction = (name: string): name is WindowFunctionName => name in WINDOW_FUNCTIONS;

async function evaluateParameter({ name, args }: Call, scope: Scope): Promise<Float64Array> {
  if (name === 'quantile_over_time') return evaluateQuantiles(args[0]!, scope);
  return args[1] ? scope.scalar(args[1]) : new Float64Array();
}

export async function* applyOverTime(call: Call, name: WindowFunctionName, scope: Scope): Lines {
  const argument = call.args.find(({ type }) => type === 'matrix') as RangeSelector | Subquery;
  const parameter = await evaluateParameter(call, scope);
  const keepsName = name === 'first_over_time' || name === 'last_over_time';
  const summary = argument.kind === 'range' && (await summarize(argument, name, scope));
  if (summary) return yield* changeLines(summary, (line) => (line.dropsName = !keepsName));
  const matrix = await selectMatrix(argument, scope);
  const windows = new Windows(matrix.ends, matrix.windowMs, parameter, scope);
  const out = allocatePoints(scope);
  for (const series of matrix.series) {
    windows.load(series, name in NEED_TWO_SAMPLES ? 2 : 1, out.present);
    await scope.budget.pause();
    await WINDOW_FUNCTIONS[name](windows, out);
    const metric = series.labels.__name__;
    if (
      (name === 'rate' || name === 'increase') &&
      metric &&
      !/_(total|sum|count|bucket)$/.test(metric) &&
      !isEmpty(out)
    ) {
      scope.notes.inform(
        argument,
        `metric might not be a counter, name does not end in _total/_sum/_count/_bucket: ${quote(metric)}`,
      );
    }
    yield {
      labels: series.labels,
      dropsName: series.dropsName || !keepsName,
      values: out.values,
      present: out.present,
    };
  }
}
