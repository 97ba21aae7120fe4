import { errorMessage } from '@/lib/platform/errors';
import type { FieldError } from '@/lib/platform/http/problem';
import { parseQuery } from '@/lib/promql/parse/parse';
import type { RuleFields } from './fields';
import { summaryFault } from './wording';

const UNFIT = {
  scalar: 'gives a single number, and a rule needs series; compare a metric, as in jobs_waiting > 1000',
  string: 'gives text, and a rule needs series; compare a metric, as in jobs_waiting > 1000',
  matrix: 'gives a range of samples; put it in a function such as rate or max_over_time',
  vector: undefined,
};

function queryFault(promql: string): string | undefined {
  try {
    return UNFIT[parseQuery(promql).type];
  } catch (error) {
    return errorMessage(error);
  }
}

/** What the schema cannot tell, since the browser loads that without the engine. */
export function faultsOf({ promql, summary }: Pick<RuleFields, 'promql' | 'summary'>): FieldError[] {
  const found = { promql: queryFault(promql), summary: summaryFault(summary ?? '') };
  return Object.entries(found).flatMap(([field, message]) => (message ? [{ field, message }] : []));
}
