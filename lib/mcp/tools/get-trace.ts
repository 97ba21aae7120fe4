import { z } from 'zod';
import { line } from '@/lib/platform/fields';
import { invalid, isProblem, Problem } from '@/lib/platform/http/problem';
import { getTrace as showTrace } from '@/lib/traces/contracts';
import { projectArgument, showTime } from '../arguments';
import { fitTrace } from '../signals/fit-trace';
import { safeText } from '../signals/redact';
import { showMs, showSpanName } from '../signals/trace-scope';
import { lean, listOutput } from '../size';
import { defineTool } from '../tool';

/** More than fit. */
const MOST_READ = 300;
const CUT =
  'Failed spans and the critical path were kept first, with their ancestors; heaviest sums up all spans. For a span with hidden_children or details_hidden, pass its id as span_id. search keeps spans by part of their service or name.';

function explainMissing(error: unknown, project: string): never {
  if (!isProblem(error) || error.status !== 404) throw error;
  if (error.message.endsWith('span')) throw invalid('span_id', 'must be the id of one of this trace’s spans');
  throw new Problem(
    404,
    `${project} has no such trace: it was sampled out, has expired, or is in another project. query_logs with trace_id may still find its lines; traces_errors and traces_outliers give ids of kept traces`,
  );
}

export const getTrace = defineTool({
  name: 'get_trace',
  description:
    'One request end to end: its spans depth first, with attributes and events. A large trace keeps its failures and critical path. query_logs with trace_id gives its lines.',
  untrusted: ['name', 'error', 'status_message', 'attributes', 'events', 'resource', 'resources'],
  input: z.object({
    trace_id: showTrace.params.shape.id,
    span_id: line(32).optional().describe('Only this subtree'),
    search: line(200).optional().describe('Part of a service or span name'),
    ...projectArgument,
  }),
  output: z.object(listOutput),
  async run({ trace_id: id, span_id: under, search }, context) {
    const project = await context.project();
    const trace = await project
      .call(showTrace, { params: { id }, query: { most: MOST_READ, under, search } })
      .catch((error: unknown) => explainMissing(error, project.name));
    const { total, failed, heaviest } = trace.excerpt!;
    const { items, resources, hasAllDetails } = fitTrace(trace.spans, under?.toLowerCase());
    const isCut = items.length < total || !hasAllDetails;
    return {
      trace_id: trace.traceId,
      timestamp: showTime(trace.ts),
      duration_ms: showMs(trace.durationMs),
      ...lean({
        failed_spans: failed || undefined,
        cause: trace.cause && { span_id: trace.cause.spanId, error: safeText(trace.cause.message, 500) },
      }),
      total,
      returned: items.length,
      ...(total === 0 && {
        hint: 'No span has this in its service or name. Leave out search to see the trace.',
      }),
      ...(isCut && {
        truncated: true,
        hint: CUT,
        heaviest: heaviest.map((group) => ({
          service: group.service,
          name: showSpanName(group.endpoint),
          count: group.count,
          failed: group.failed || undefined,
          total_ms: showMs(group.totalMs),
        })),
      }),
      items,
      resources,
    };
  },
});
