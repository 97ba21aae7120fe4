import type { Gappy } from '@/components/charts/lane';
import type { Output } from '@/lib/platform/operations/contract';
import type { chartQuery } from '@/lib/promql/contracts';

export type Chart = Pick<Output<typeof chartQuery>, 'range' | 'x' | 'stepMs' | 'series'> & { total?: number };

const COLORS = 10;

export interface Line {
  /** All of its labels. */
  id: string;
  /** Only the labels that tell it from the others. */
  name: string;
  color: string;
  values: Gappy;
  last: number | null;
  min: number | null;
  max: number | null;
  mean: number | null;
}

function nameOf(labels: [string, string][]): string {
  return labels.map(([name, value]) => (name === '__name__' ? value : `${name}=${value}`)).join(', ');
}

function summarise(values: Gappy) {
  const known = values.filter((value) => value !== null);
  if (known.length === 0) return { last: null, min: null, max: null, mean: null };
  const mean = known.reduce((sum, value) => sum + value / known.length, 0);
  return { last: known.at(-1)!, min: Math.min(...known), max: Math.max(...known), mean };
}

export function linesOf({ series }: Chart): Line[] {
  const ids = series.map(({ labels }) => JSON.stringify(labels));
  // By labels and not by size, so that a refresh does not swap colours.
  const colorOrder = ids.toSorted();
  return series.map(({ labels, values }, index) => {
    const id = ids[index]!;
    const all = Object.entries(labels);
    const telling = all.filter(([name, value]) => series.some((other) => other.labels[name] !== value));
    return {
      id,
      name: nameOf(telling) || nameOf(all) || 'Result',
      color: `var(--series-${colorOrder.indexOf(id) % COLORS})`,
      values,
      ...summarise(values),
    };
  });
}

export interface Scale {
  low: number;
  high: number;
  /** Round values from `low` to `high`. */
  levels: number[];
}

/** Holds zero, the lines and the threshold in at most `steps` round steps, or one more across zero. */
export function scaleOf(lines: Line[], unit: string | null, steps: number, threshold = 0): Scale {
  const least = Math.min(0, threshold, ...lines.map(({ min }) => min ?? 0));
  const most = Math.max(0, threshold, ...lines.map(({ max }) => max ?? 0)) || (least < 0 ? 0 : 1);
  const rough = Math.max(most / steps - least / steps, 1e-300);
  const base = unit?.startsWith('bytes') && rough > 1 ? 1024 ** Math.floor(Math.log2(rough) / 10) : 1;
  const power = base * 10 ** Math.floor(Math.log10(rough / base));
  const step = power * ([1, 2, 2.5, 5].find((round) => round * power >= rough) ?? 10);
  const [first, last] = [Math.floor(least / step), Math.ceil(most / step)];
  const levels = Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
  return { low: first * step, high: last * step, levels };
}

/** How far down the plot a value lies, from 0 to 1. */
export function depthOf({ low, high }: Scale, value: number): number {
  return (high - value) / (high - low);
}
