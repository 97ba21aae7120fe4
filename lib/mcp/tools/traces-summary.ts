import { z } from 'zod';
import { summarizeTraces, type Figures } from '@/lib/traces/contracts';
import { showWindow, windowOutput } from '../arguments';
import { ofService } from '../signals/service';
import {
  showMs,
  showSpanName,
  sourceOf,
  traceArguments,
  traceScopeOf,
  whyNoRequests,
} from '../signals/trace-scope';
import { listOf, listOutput, rounded } from '../size';
import { defineTool } from '../tool';

/** More than fit. */
const MOST_READ = 500;

const showFigures = ({ count, rps, errorRate, p50Ms, p95Ms, p99Ms }: Figures) => ({
  requests: count,
  rps: rounded(rps),
  error_rate: rounded(errorRate),
  p50_ms: showMs(p50Ms),
  p95_ms: showMs(p95Ms),
  p99_ms: showMs(p99Ms),
});

export const tracesSummary = defineTool({
  name: 'traces_summary',
  description:
    'Rate, error rate (0 to 1) and latency of each endpoint, busiest first. Use it to see what is slow or failing, then traces_errors or traces_outliers.',
  untrusted: ['span'],
  input: traceArguments,
  output: z.object({ ...windowOutput, ...listOutput }),
  async run(input, context) {
    const scope = await traceScopeOf(input, context);
    const { project, query } = scope;
    const read = project.call(summarizeTraces, { query: { ...query, limit: MOST_READ } });
    const summary = await ofService(project, query.service, read);
    return {
      ...showWindow(summary.range),
      ...sourceOf(summary),
      ...(summary.total > 1 && { overall: showFigures(summary.overall) }),
      ...listOf(summary.endpoints, {
        total: summary.total,
        narrow: 'Only the busiest endpoints fit. Pass service or span; traces_errors lists the failing ones.',
        empty: (summary.total === 0 && (await whyNoRequests(scope))) || '',
        show: (row) => ({ service: row.service, span: showSpanName(row.endpoint), ...showFigures(row) }),
      }),
    };
  },
});
