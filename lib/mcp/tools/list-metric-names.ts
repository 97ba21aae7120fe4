import { z } from 'zod';
import { listMetrics } from '@/lib/promql/contracts';
import { limitArgument, projectArgument } from '../arguments';
import { NO_METRICS, readMetricNames, suggestMetric } from '../signals/metric-names';
import { lean, listOf, listOutput } from '../size';
import { defineTool, type ChosenProject } from '../tool';

async function whyNone(project: ChosenProject, match?: string): Promise<string> {
  const names = match === undefined ? [] : await readMetricNames(project);
  if (names?.length === 0) return NO_METRICS;
  return `No name matches.${suggestMetric(match ?? '', names)} Try a shorter word, or leave out match.`;
}

export const listMetricNames = defineTool({
  name: 'list_metric_names',
  description: 'The names of the metrics that exist, in alphabetical order. Use it before query_metrics.',
  untrusted: ['items'],
  input: z.object({
    match: z.string().max(500).optional().describe('RE2, anywhere in the name'),
    limit: limitArgument(500, 10_000),
    ...projectArgument,
  }),
  output: z.object(listOutput),
  async run({ match, limit }, context) {
    const project = await context.project();
    const { metrics, total, warning } = await project.call(listMetrics, { query: { match, limit } });
    const list = listOf(metrics, {
      total,
      narrow: 'Pass match, such as ^http_ or cpu|memory, or raise limit.',
      empty: total === 0 ? (warning ?? (await whyNone(project, match))) : '',
      show: ({ name }) => name,
    });
    return { ...list, ...lean({ warning }) };
  },
});
