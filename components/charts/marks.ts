import type { TimeRange } from '@/lib/platform/range';
import { percentAlong } from './time-axis';

/** Something that was done at a moment, such as a deploy. */
export interface Mark {
  at: number;
  label: string;
}

/** In percent of the chart's width. */
const LINE_GAP = 1;
export const LABEL_WIDTH = 16;

/**
 * Marks that are too close to tell apart share a line, and those too close for a label each share the
 * newest one's. Newest first.
 */
export function arrangeMarks(range: TimeRange, marks: Mark[]) {
  const lines: number[] = [];
  const labels: { percent: number; label: string; more: number }[] = [];
  const shown = marks.filter(({ at }) => at >= range.from && at <= range.to).sort((a, b) => b.at - a.at);
  for (const { at, label } of shown) {
    const percent = percentAlong(range, at);
    if ((lines.at(-1) ?? Infinity) - percent >= LINE_GAP) lines.push(percent);
    const centre = Math.min(Math.max(percent, LABEL_WIDTH / 2), 100 - LABEL_WIDTH / 2);
    const last = labels.at(-1);
    if (last && last.percent - centre < LABEL_WIDTH) last.more++;
    else labels.push({ percent: centre, label, more: 0 });
  }
  return { lines, labels };
}
