import { implement, type Operation } from '@/lib/platform/operations/operation';
import {
  getSpan,
  getTrace,
  getTraceHeatmap,
  getTraceOutliers,
  listTraceErrors,
  searchTraces,
  summarizeTraces,
} from './contracts';
import { groupErrors } from './views/errors';
import { drawHeatmap } from './views/heatmap';
import { findOutliers } from './views/outliers';
import { resolveScope } from './views/scope';
import { findTraces } from './views/search';
import { showSpan, showTrace } from './views/show-trace';
import { summarize } from './views/summarize';

export const traceOperations: Operation[] = [
  implement(summarizeTraces, async ({ query }, { projectIds }) =>
    summarize(await resolveScope(projectIds, query), query),
  ),
  implement(listTraceErrors, async ({ query }, { projectIds }) =>
    groupErrors(await resolveScope(projectIds, query), query.limit),
  ),
  implement(getTraceHeatmap, async ({ query }, { projectIds }) =>
    drawHeatmap(await resolveScope(projectIds, query)),
  ),
  implement(getTraceOutliers, async ({ query }, { projectIds }) =>
    findOutliers(await resolveScope(projectIds, query), query),
  ),
  implement(searchTraces, async ({ query }, { projectIds }) =>
    findTraces(await resolveScope(projectIds, query), query),
  ),
  // After the views, whose paths would match its own.
  implement(getTrace, ({ params, query }, { projectIds }) => showTrace(projectIds, params.id, query)),
  implement(getSpan, ({ params }, { projectIds }) => showSpan(projectIds, params.id, params.spanId)),
];
