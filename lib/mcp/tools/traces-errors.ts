import { z } from 'zod';
import { listTraceErrors } from '@/lib/traces/contracts';
import { showTime, showWindow, windowOutput } from '../arguments';
import { safeText } from '../signals/redact';
import { ofService } from '../signals/service';
import { showSpanName, sourceOf, traceArguments, traceScopeOf, whyNoRequests } from '../signals/trace-scope';
import { listOf, listOutput } from '../size';
import { defineTool } from '../tool';
import { applicationIdsIn } from '../views/application-ids';

const LONGEST_MESSAGE = 500;
const NONE_FAILED =
  'There were requests, and none failed. For slowness try traces_outliers; or pass an earlier from.';
const EXPIRED =
  'Requests failed, but their spans are no longer kept. traces_summary still has the error rates.';

export const tracesErrors = defineTool({
  name: 'traces_errors',
  description:
    'Why requests fail: failures grouped by endpoint and deepest failed span, most frequent first. Pass a sample_trace_id to get_trace or query_logs.',
  untrusted: ['span', 'cause_span', 'sample_error'],
  input: traceArguments,
  output: z.object({ ...windowOutput, ...listOutput }),
  async run(input, context) {
    const scope = await traceScopeOf(input, context);
    const { project, query } = scope;
    const read = project.call(listTraceErrors, { query: { ...query, limit: 1000 } });
    const found = await ofService(project, query.service, read);
    const idOf = await applicationIdsIn(project);
    const { errors, total, failed, examined } = found;
    return {
      ...showWindow(found.range),
      ...sourceOf(found),
      failed_requests: failed,
      ...(found.sampled && {
        sampled: `Counts are scaled up from ${examined} failed requests. For rarer causes pass service or span.`,
      }),
      ...listOf(errors, {
        total,
        narrow: 'Only the most frequent errors fit. Pass service or span, or a shorter window.',
        empty: failed > 0 ? EXPIRED : ((await whyNoRequests(scope)) ?? NONE_FAILED),
        show: ({ service, endpoint, count, cause, sample }) => ({
          service,
          span: showSpanName(endpoint),
          count,
          cause_app_id: idOf(cause.project, cause.service),
          cause_span: showSpanName(cause.endpoint),
          sample_error: safeText(sample.message, LONGEST_MESSAGE),
          sample_trace_id: sample.traceId,
          sample_at: showTime(sample.ts),
        }),
      }),
    };
  },
});
