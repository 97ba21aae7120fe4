import type { TimeRange } from '@/lib/platform/range';
import { percentAlong } from './time-axis';

/** Something that was done at a moment, such as a deploy. */
export interface Mark {
  at: number;
  label: string;
}

interface Label {
  /** The middle of its space, which never leaves the chart. */
  percent: number;
  /** Where its mark is, in percent of that space. */
  anchor: number;
  label: string;
  more: number;
}

/** In percent of the chart's width. */
const LINE_GAP = 1;
export const LABEL_WIDTHS = { wide: 16, narrow: 40 };

/**
 * Marks that are too close to tell apart share a line, and those too close for a label each share the
 * newest one's. Newest first.
 */
export function arrangeMarks(range: TimeRange, marks: Mark[], labelWidth: number) {
  const lines: number[] = [];
  const labels: Label[] = [];
  const shown = marks.filter(({ at }) => at >= range.from && at <= range.to).sort((a, b) => b.at - a.at);
  for (const { at, label } of shown) {
    const percent = percentAlong(range, at);
    if ((lines.at(-1) ?? Infinity) - percent >= LINE_GAP) lines.push(percent);
    const centre = Math.min(Math.max(percent, labelWidth / 2), 100 - labelWidth / 2);
    const last = labels.at(-1);
    if (last && last.percent - centre < labelWidth) last.more++;
    else
      labels.push({ percent: centre, anchor: 50 + ((percent - centre) / labelWidth) * 100, label, more: 0 });
  }
  return { lines, labels };
}
