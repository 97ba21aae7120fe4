import { now } from '@/lib/platform/clock';
import type { QueryOptions } from '../budget';
import { checkSteps, queryInstant, queryRange } from '../query';
import { QueryError, type QueryResult, type QueryValue } from '../result';
import { badParameter, durationOf, limitOf, timeOf } from './parameters';
import type { Answer } from './respond';
import { writeQueryValue } from './write-json';

/** An answer stays in memory for as long as its client takes to read it. */
const MOST_POINTS = 5_000_000;

export const TRUNCATED = 'results truncated due to limit';

export interface Call {
  projectIds: string[];
  parameters: URLSearchParams;
  signal: AbortSignal;
}

export function optionsOf({ parameters, signal }: Call): QueryOptions {
  return { signal, timeoutMs: parameters.get('timeout') ? durationOf(parameters, 'timeout') : undefined };
}

/** Null when it is within the limit. */
function truncate(value: QueryValue, limit: number): QueryValue | null {
  if (value.type === 'matrix' && value.series.length > limit)
    return { ...value, series: value.series.slice(0, limit) };
  if (value.type === 'vector' && value.samples.length > limit)
    return { ...value, samples: value.samples.slice(0, limit) };
  return null;
}

function blameQuery(error: unknown): never {
  const isFaulty = error instanceof QueryError && error.kind === 'bad_data';
  throw isFaulty ? badParameter('query', error.message) : error;
}

async function answerOf(call: Call, run: (text: string, options: QueryOptions) => Promise<QueryResult>) {
  const limit = limitOf(call.parameters);
  const result = await run(call.parameters.get('query') ?? '', optionsOf(call)).catch(blameQuery);
  const truncated = truncate(result.value, limit);
  const value = truncated ?? result.value;
  const points = value.type === 'matrix' ? value.series.reduce((sum, { times }) => sum + times.length, 0) : 0;
  if (points > MOST_POINTS) {
    const most = MOST_POINTS.toLocaleString('en');
    throw new QueryError(
      'execution',
      `the answer would have over ${most} points; aggregate, or widen the step`,
    );
  }
  const warnings = truncated ? [...result.warnings, TRUNCATED] : result.warnings;
  return { data: writeQueryValue(value), warnings, infos: result.infos };
}

export async function answerInstant(call: Call): Promise<Answer> {
  const time = timeOf(call.parameters, 'time', now());
  return answerOf(call, (text, options) => queryInstant(call.projectIds, text, time, options));
}

export async function answerRange(call: Call): Promise<Answer> {
  const { parameters, projectIds } = call;
  const [start, end] = [timeOf(parameters, 'start'), timeOf(parameters, 'end')];
  const steps = { start, end, stepMs: durationOf(parameters, 'step') };
  checkSteps(steps);
  return answerOf(call, (text, options) => queryRange(projectIds, text, steps, options));
}
