import { withBudget, type QueryOptions, type ReadBudget } from './budget';
import { evaluateInstant, evaluateRange } from './evaluate/evaluate';
import { parseQuery } from './parse/parse';
import { QueryError, type QueryResult, type RangeResult, type Steps } from './result';
import { sourceOf } from './sources/combine';

const MOST_STEPS = 11_000;

export function checkSteps({ start, end, stepMs }: Steps): void {
  const refuse = (message: string) => new QueryError('bad_data', message);
  if (end < start) throw refuse('invalid parameter "end": end timestamp must not be before start time');
  if (stepMs < 1) {
    throw refuse(
      'invalid parameter "step": zero or negative query resolution step widths are not accepted. Try a positive integer',
    );
  }
  if (Math.floor((end - start) / stepMs) > MOST_STEPS) {
    throw refuse(
      'exceeded maximum resolution of 11,000 points per timeseries. Try decreasing the query resolution (?step=XX)',
    );
  }
}

/** `whole` fails where a part of the data cannot be read; otherwise the result warns of that. */
type Options = Omit<QueryOptions, 'onMiss'> & { whole?: boolean };

async function run<Result extends QueryResult>(
  { whole, ...options }: Options,
  evaluate: (budget: ReadBudget) => Promise<Result>,
): Promise<Result> {
  const missed = new Set<string>();
  const onMiss = (message: string) => void missed.add(`${message}. Series may be missing from this result.`);
  const result = await withBudget(whole ? options : { ...options, onMiss }, evaluate);
  return { ...result, warnings: [...missed, ...result.warnings] };
}

/** Throws a `QueryError`, or a 503 `Problem` when too many queries are waiting. */
export async function queryInstant(
  projectIds: string[],
  text: string,
  time: number,
  options: Options = {},
): Promise<QueryResult> {
  const query = parseQuery(text);
  return run(options, (budget) => evaluateInstant(query, time, sourceOf(projectIds, budget), budget));
}

/** Throws as `queryInstant` does. */
export async function queryRange(
  projectIds: string[],
  text: string,
  steps: Steps,
  options: Options = {},
): Promise<RangeResult> {
  checkSteps(steps);
  const query = parseQuery(text);
  return run(options, (budget) => evaluateRange(query, steps, sourceOf(projectIds, budget), budget));
}
