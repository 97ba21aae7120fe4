import type { Matcher } from '@/lib/series/matcher';
import type { Labels } from '@/lib/series/schema';
import { withBudget, type ReadBudget } from '../budget';
import { parseSelector } from '../parse/parse';
import { QueryError } from '../result';
import type { Selection } from '../source';
import { describeMetrics, findLabelNames, findLabelSets, findLabelValues } from '../sources/catalog';
import { optionsOf, TRUNCATED, type Call } from './answer-queries';
import { badParameter, limitOf, timeOf, unescapeName } from './parameters';
import type { Answer } from './respond';
import { writeLabels, writeList } from './write-json';

const MOST_SELECTORS = 100;

function matchersOf(selector: string): Matcher[] {
  try {
    return parseSelector(selector);
  } catch (error) {
    throw error instanceof QueryError ? badParameter('match[]', error.message) : error;
  }
}

/** Without `match[]`, one selection of everything. */
function selectionsOf({ parameters }: Call): Selection[] {
  const from = Math.max(0, timeOf(parameters, 'start', 0));
  const to = timeOf(parameters, 'end', Number.MAX_SAFE_INTEGER - 1) + 1;
  const selectors = parameters.getAll('match[]');
  if (selectors.length > MOST_SELECTORS)
    throw badParameter('match[]', `at most ${MOST_SELECTORS} are allowed`);
  const each = selectors.length > 0 ? selectors.map(matchersOf) : [[]];
  return each.map((matchers) => ({ matchers, range: { from, to } }));
}

/** The texts that any selection gives, once each. */
async function answerUnion<Item>(
  call: Call,
  find: (selection: Selection, budget: ReadBudget) => Promise<Item[]>,
  textOf: (item: Item) => string,
  write: (text: string) => string,
  { sorted = true } = {},
): Promise<Answer> {
  const limit = limitOf(call.parameters);
  const selections = selectionsOf(call);
  const warnings = new Set<string>();
  const onMiss = (message: string) => void warnings.add(message);
  const texts = await withBudget({ ...optionsOf(call), onMiss }, async (budget) => {
    const found = new Set<string>();
    for (const selection of selections) {
      for (const item of await find(selection, budget)) {
        found.add(textOf(item));
        const pausing = budget.pause();
        if (pausing) await pausing;
      }
    }
    return sorted ? [...found].sort() : [...found];
  });
  if (texts.length > limit) warnings.add(TRUNCATED);
  return { data: writeList(texts.slice(0, limit), write), warnings: [...warnings] };
}

export async function answerSeries(call: Call): Promise<Answer> {
  if (!call.parameters.has('match[]')) throw new QueryError('bad_data', 'no match[] parameter provided');
  const find = (selection: Selection, budget: ReadBudget) =>
    findLabelSets(call.projectIds, selection, budget);
  return answerUnion<Labels>(call, find, writeLabels, String, { sorted: false });
}

export function answerLabelNames(call: Call): Promise<Answer> {
  const find = (selection: Selection, budget: ReadBudget) =>
    findLabelNames(call.projectIds, selection, budget);
  return answerUnion(call, find, String, JSON.stringify);
}

export function answerLabelValues(call: Call, name: string): Promise<Answer> {
  const find = (selection: Selection, budget: ReadBudget) =>
    findLabelValues(call.projectIds, unescapeName(name), selection, budget);
  return answerUnion(call, find, String, JSON.stringify);
}

export async function answerMetadata({ projectIds, parameters }: Call): Promise<Answer> {
  const limit = Number(parameters.get('limit') || -1);
  if (!Number.isInteger(limit)) throw new QueryError('bad_data', 'limit must be a number');
  const wanted = parameters.get('metric');
  const entries = [...(await describeMetrics(projectIds))]
    .filter(([name]) => !wanted || name === wanted)
    .slice(0, limit < 0 ? undefined : limit)
    .map(([name, { type, help, unit }]) => [name, [{ type: type || 'unknown', help, unit }]] as const);
  return { data: [JSON.stringify(Object.fromEntries(entries))] };
}
