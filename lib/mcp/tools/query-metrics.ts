import { z } from 'zod';
import { SECOND } from '@/lib/platform/duration';
import { stepFor } from '@/lib/promql/chart';
import { chartQuery, promqlText } from '@/lib/promql/contracts';
import {
  limitArgument,
  projectArgument,
  showTime,
  showWindow,
  windowArguments,
  windowOf,
  windowOutput,
} from '../arguments';
import { whyNoSeries } from '../signals/metric-names';
import { safeAttributes } from '../signals/redact';
import { cutOutput, lean, listOf, rounded } from '../size';
import { defineTool } from '../tool';

const MOST_STEPS = 120;
const DIGITS = 6;
const LONGEST_LABEL = 300;

export const queryMetrics = defineTool({
  name: 'query_metrics',
  description:
    'Runs PromQL; find names with list_metric_names. Largest series first, about 120 points each at most: values[i] is at start + i * step_seconds, and null is a gap.',
  untrusted: ['labels'],
  input: z.object({
    query: promqlText,
    ...windowArguments,
    step_seconds: z.int().min(1).max(30_000_000).optional(),
    limit: limitArgument(20, 1000),
    ...projectArgument,
  }),
  output: z.object({ ...windowOutput, ...cutOutput, series: z.array(z.unknown()) }),
  async run(input, context) {
    const { query, limit, step_seconds: wanted } = input;
    const window = windowOf(input);
    const fits = wanted !== undefined && wanted * SECOND * MOST_STEPS >= window.to - window.from;
    const stepMs = fits ? wanted * SECOND : stepFor(window, MOST_STEPS);
    const project = await context.project();
    const chart = await project.call(chartQuery, { query: { ...window, query, stepMs, limit } });
    const { items, ...counts } = listOf(chart.series, {
      total: chart.total,
      narrow:
        'Only the largest series are shown. Aggregate with sum by (…) or topk, match labels, or raise limit and step_seconds.',
      empty: chart.total === 0 ? await whyNoSeries(project, query) : '',
      show: ({ labels, values, notFinite }) => ({
        labels: safeAttributes(labels, LONGEST_LABEL) ?? {},
        values: values.map((value, place) =>
          value === null ? (notFinite?.[place] ?? null) : rounded(value, DIGITS),
        ),
      }),
    });
    return {
      ...showWindow(window),
      start: showTime(chart.x[0] ?? window.from),
      step_seconds: stepMs / SECOND,
      ...lean({
        note:
          wanted && !fits
            ? `The step was widened to keep to ${MOST_STEPS} points; for ${wanted} s, shorten the window.`
            : undefined,
        warnings: chart.warnings.slice(0, 5),
      }),
      ...counts,
      series: items,
    };
  },
});
