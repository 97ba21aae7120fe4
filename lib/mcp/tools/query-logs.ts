import { z } from 'zod';
import { getLogHistogram, logFilter, searchLogs, type LogEntry, type LogFilter } from '@/lib/logs/contracts';
import { now } from '@/lib/platform/clock';
import { invalid } from '@/lib/platform/http/problem';
import { LONGEST_RANGE, type TimeRange } from '@/lib/platform/range';
import { getTrace } from '@/lib/traces/contracts';
import {
  limitArgument,
  projectArgument,
  showTime,
  showWindow,
  windowArguments,
  windowOf,
  windowOutput,
} from '../arguments';
import { applicationArgument } from '../ids';
import { READ_BEYOND_CUT, safeAttributes, safeText } from '../signals/redact';
import { requireKnown, serviceArgument } from '../signals/service';
import { cutOutput, lean, listOf } from '../size';
import { defineTool, type ChosenProject } from '../tool';

/** Even of three-byte characters, one such body fits in an answer. */
const LONGEST_BODY = 15_000;
const LONGEST_VALUE = 400;
/** More than fit. */
const MOST_READ = 400;

const showEntry = (entry: LogEntry, longest: number) =>
  lean({
    timestamp: showTime(entry.ts),
    service: entry.service,
    severity: entry.severity ?? 'unknown',
    body: safeText(entry.body, longest),
    log_pattern: entry.patternId,
    trace_id: entry.traceId,
    span_id: entry.spanId,
    attributes: safeAttributes(entry.attributes, LONGEST_VALUE),
    resource: safeAttributes(entry.resource, LONGEST_VALUE),
  });

async function whyNone(project: ChosenProject, { service, ...filters }: LogFilter, range?: TimeRange) {
  if (!range)
    return 'No kept line has this trace_id and passes the other filters. Try its service and time instead.';
  if (Object.values(filters).some(Boolean)) {
    const { series } = await project.call(getLogHistogram, { query: { ...range, service } });
    const counts = series.map(({ severity, total }) => `${total} ${severity}`).join(', ');
    if (counts)
      return `No line passes the filters; without them there are about ${counts}. Drop a filter: search needs every word, and severity is exact.`;
  }
  const kept = { from: Math.max(0, now() - LONGEST_RANGE), to: now() };
  const [newest] = (
    await project.call(searchLogs, { query: { ...kept, service, limit: 1, maxBodyLength: 1 } })
  ).entries;
  if (newest) return `No lines in this window; the newest is of ${showTime(newest.ts)}. Change from and to.`;
  return `No logs are kept of ${service ?? 'this project'}. They come from OpenTelemetry (/v1/logs) or kogut’s agent.`;
}

const wordList = z.array(z.string());

export const queryLogs = defineTool({
  name: 'query_logs',
  description:
    'Log lines of one application or the whole project, newest first. Use it to confirm a cause; pass a line’s trace_id to get_trace.',
  untrusted: ['body', 'attributes', 'resource'],
  input: z.object({
    app_id: applicationArgument.optional(),
    service: serviceArgument.describe('Or its name'),
    search: logFilter.shape.search.describe('words "a phrase" -without'),
    severity: z
      .preprocess(
        (given: string) => wordList.safeParse(given).data?.join() ?? given,
        logFilter.shape.severity.unwrap(),
      )
      .optional()
      .describe('Such as error,fatal'),
    log_pattern: logFilter.shape.pattern.unwrap().optional(),
    trace_id: getTrace.params.shape.id.optional(),
    ...windowArguments,
    limit: limitArgument(50, 1000),
    max_body_length: z.int().min(1).default(1000),
    ...projectArgument,
  }),
  output: z.object({ ...windowOutput, ...cutOutput, entries: z.array(z.unknown()) }),
  async run(input, context) {
    const { app_id: app, search, severity, log_pattern: pattern, trace_id: traceId } = input;
    if (app && input.service && app.name !== input.service.name)
      throw invalid('service', 'cannot be combined with app_id');
    const named = app ?? input.service;
    const project = await context.project(named?.project);
    const filter = { service: named?.name, search, severity, pattern, traceId };
    // A trace's lines are found wherever they lie.
    const window = traceId && (input.from ?? input.to) === undefined ? undefined : windowOf(input);
    const longest = Math.min(input.max_body_length, LONGEST_BODY);
    const page = await project.call(searchLogs, {
      query: {
        ...window,
        ...filter,
        limit: Math.min(input.limit, MOST_READ),
        maxBodyLength: longest + READ_BEYOND_CUT,
      },
    });
    const { entries, nextCursor } = page;
    if (entries.length === 0) await requireKnown(project, filter.service, app ? 'app_id' : 'service');
    const counted = nextCursor && (await project.call(getLogHistogram, { query: { ...window, ...filter } }));
    const { items, ...counts } = listOf(entries, {
      total: counted ? Math.max(counted.total, entries.length + 1) : entries.length,
      narrow: '',
      empty: entries.length === 0 && !counted ? await whyNone(project, filter, window) : '',
      show: (entry) => showEntry(entry, longest),
    });
    const reached = showTime(entries[items.length]?.ts ?? page.searchedTo);
    return {
      ...showWindow(page.range),
      ...counts,
      ...(counted && { total_is_estimate: true }),
      ...(counts.truncated && {
        hint: `Only the newest lines are shown. For older ones pass to=${reached}; or narrow with app_id, severity, search or log_pattern, or lower max_body_length.`,
      }),
      entries: items,
    };
  },
});
