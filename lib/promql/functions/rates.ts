import type { Points } from '../evaluate/line';
import { slideCovariance, slideSum } from './sliding';
import type { Windows } from './windows';

function hasReset(values: Float64Array): boolean {
  for (let i = 1; i < values.length; i++) if (values[i]! < values[i - 1]!) return true;
  return false;
}

/** Writes what a counter lost to resets within each window. */
function sumResets(windows: Windows, out: Points) {
  const { values } = windows;
  if (!hasReset(values)) return void out.values.fill(0);
  const lost = windows.spare(2);
  for (let i = 1; i < values.length; i++) lost[i] = values[i]! < values[i - 1]! ? values[i - 1]! : 0;
  slideSum(windows, lost, 1, out);
}

/**
 * How far a series is taken to go on past its outer sample: to the window's edge if that is within 1.1
 * intervals, or else half an interval. The test is in seconds, to round as Prometheus does at the boundary.
 */
function reach(gapMs: number, sampledMs: number, intervals: number): number {
  const isFar = gapMs * intervals > sampledMs && gapMs / 1000 >= (sampledMs / 1000 / intervals) * 1.1;
  return isFar ? sampledMs / intervals / 2 : gapMs;
}

/**
 * The time that a change between a window's outer samples is stretched to. `beforeMs` and `afterMs` lie
 * between them and the window's edges. `base` is a counter's first value, and NaN for a gauge.
 */
export function coveredMs(
  change: number,
  base: number,
  intervals: number,
  beforeMs: number,
  sampledMs: number,
  afterMs: number,
): number {
  const back = reach(beforeMs, sampledMs, intervals);
  // A counter was never below zero.
  const backToZero = base >= 0 && sampledMs * base < back * change ? sampledMs * (base / change) : back;
  return sampledMs + backToZero + reach(afterMs, sampledMs, intervals);
}

export function extrapolate(windows: Windows, kind: 'rate' | 'increase' | 'delta', out: Points) {
  const { times, values, starts, stops, ends, windowMs } = windows;
  const { values: results, present } = out;
  const { start: firstEnd, stepMs } = ends;
  const isCounter = kind !== 'delta';
  const seconds = kind === 'rate' ? windowMs / 1000 : 1;
  if (isCounter) sumResets(windows, out);
  else results.fill(0);
  for (let step = 0; step < results.length; step++) {
    if (!present[step]) continue;
    const first = starts[step]!;
    const last = stops[step]! - 1;
    const base = values[first]!;
    const change = values[last]! - base + results[step]!;
    const sampledMs = times[last]! - times[first]!;
    const afterMs = firstEnd + step * stepMs - times[last]!;
    const beforeMs = windowMs - sampledMs - afterMs;
    const intervals = last - first;
    // The usual case, told without a call: neither edge is far, and nor is zero near.
    const coversAll = beforeMs * intervals <= sampledMs && afterMs * intervals <= sampledMs && base >= change;
    const covered = coversAll
      ? windowMs
      : coveredMs(change, isCounter ? base : NaN, intervals, beforeMs, sampledMs, afterMs);
    results[step] = change * (covered / (sampledMs * seconds));
  }
}

export function compareLastTwo({ times, values, stops }: Windows, kind: 'irate' | 'idelta', out: Points) {
  const isRate = kind === 'irate';
  for (let step = 0; step < stops.length; step++) {
    if (!out.present[step]) continue;
    const last = stops[step]! - 1;
    const change =
      isRate && values[last]! < values[last - 1]! ? values[last]! : values[last]! - values[last - 1]!;
    out.values[step] = isRate ? change / ((times[last]! - times[last - 1]!) / 1000) : change;
  }
}

export function countTurns(windows: Windows, kind: 'changes' | 'resets', out: Points) {
  const { values, starts, stops } = windows;
  const countsAll = kind === 'changes';
  const counts = windows.spare(0).fill(0, 0, 1);
  for (let i = 1; i < values.length; i++) {
    const before = values[i - 1]!;
    const value = values[i]!;
    const isTurn = countsAll ? value !== before && (value === value || before === before) : value < before;
    counts[i] = counts[i - 1]! + (isTurn ? 1 : 0);
  }
  for (let step = 0; step < stops.length; step++) {
    if (out.present[step]) out.values[step] = counts[stops[step]! - 1]! - counts[starts[step]!]!;
  }
}

/** Fits a straight line by least squares, and gives its slope or its value `parameter` seconds ahead. */
export async function fitLine(windows: Windows, kind: 'deriv' | 'predict_linear', out: Points) {
  const { times, values, parameter, scope } = windows;
  const { start, stepMs, count } = scope.grid;
  const [spreads, meanTimes, meanValues] = [
    windows.spare(3, count),
    windows.spare(4, count),
    windows.spare(5, count),
  ];
  const sinceStart = windows.spare(6);
  for (let i = 0; i < times.length; i++) sinceStart[i] = times[i]! - start;
  slideCovariance(
    windows,
    sinceStart,
    sinceStart,
    { values: spreads.subarray(0, count), present: out.present },
    meanTimes,
  );
  await scope.budget.pause();
  slideCovariance(windows, values, sinceStart, out, meanValues);
  const predicts = kind === 'predict_linear';
  for (let step = 0; step < count; step++) {
    const slope = (out.values[step]! * 1000) / spreads[step]!;
    out.values[step] = predicts
      ? meanValues[step]! + slope * ((step * stepMs - meanTimes[step]!) / 1000 + parameter[step]!)
      : slope;
  }
}
