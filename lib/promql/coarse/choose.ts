import { MINUTE } from '@/lib/platform/duration';
import { surveyRange } from '@/lib/series/coarse/read';
import { SHELVES } from '@/lib/series/shelves';
import type { ReadBudget } from '../budget';
import { QueryError } from '../result';
import type { Reading } from '../source';
import type { Found } from '../sources/provider';
import { COARSE_FUNCTIONS, PLAIN_SELECTOR, type CoarseFunction } from './functions';

/** More raw samples than this take seconds. */
const MOST_RAW_SAMPLES = 20_000_000;
/** A query with shorter steps and windows asks for detail that rollups do not have. */
const FINEST_DETAIL_MS = 15 * MINUTE;

async function surveyFound({ range }: Reading, found: Found[]) {
  let samples = 0;
  let rawFrom = 0;
  for (const shelf of SHELVES) {
    const ids = found.flatMap(({ stored }) => (stored?.shelf === shelf ? stored.ids : []));
    if (ids.length === 0) continue;
    const survey = await surveyRange(shelf, ids, range);
    samples += survey.samples;
    rawFrom = Math.max(rawFrom, survey.expiredUntil ?? 0);
  }
  return { samples, rawFrom };
}

/** Rollups cannot be merged with the samples of a metrics source, so expired time is left to that. */
export async function missExpired(reading: Reading, found: Found[], budget: ReadBudget): Promise<void> {
  const { rawFrom } = await surveyFound(reading, found);
  if (rawFrom > 0) budget.miss(`Before ${new Date(rawFrom).toISOString()} only the metrics source is read`);
}

/** The function to apply to rollups; null where raw samples should answer. Throws where neither can. */
export async function chooseFunction(reading: Reading, found: Found[]): Promise<CoarseFunction | null> {
  const { fn, windowMs, steps } = reading;
  const { samples, rawFrom } = await surveyFound(reading, found);
  const unrolled = found.find(({ stored }) => !stored)?.labels.__name__;
  const coarse = unrolled ? undefined : fn === null ? PLAIN_SELECTOR : COARSE_FUNCTIONS.get(fn);
  if (rawFrom === 0) {
    const detailMs = Math.max(windowMs, steps.end > steps.start ? steps.stepMs : 0);
    return coarse && samples > MOST_RAW_SAMPLES && detailMs >= FINEST_DETAIL_MS ? coarse : null;
  }
  if (coarse) return coarse;
  const culprit = unrolled ? `selecting ${unrolled} along with other metrics` : fn;
  throw new QueryError(
    'execution',
    `${culprit} needs raw samples, which are kept from ${new Date(rawFrom).toISOString()} on; this query reads earlier ones`,
  );
}
