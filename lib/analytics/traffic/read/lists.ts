import type { TimeRange } from '@/lib/platform/range';
import { inSnapshot } from '@/lib/platform/storage/transactions';
import type { Site } from '../../sites/schema';
import type { Filters, List, ListName } from '../contracts';
import { idLimitOf } from '../store/names';
import { answer } from './answer';
import { readLoss, widen } from './coverage';
import { Question } from './question';
import { rank, type Page } from './rank';
import { openSource, type Source } from './source';

export const percentOf = (part: number, whole: number) => Math.round((part / whole) * 10_000) / 100;

/** `main` counts the lists. `audience` is who could have converted: the same, but for a filter by event. */
export function askForLists(source: Source, edges: number[], lists: ListName[], loss: TimeRange[]) {
  const { wanted, numbering } = source;
  const main = new Question(edges, { wanted, lists, idLimit: idLimitOf(numbering) });
  main.gaps.push(...loss);
  const { event, ...others } = wanted;
  const audience =
    event && lists.includes('events')
      ? new Question([main.range.from, main.range.to], { wanted: others })
      : main;
  return { main, audience, questions: [...new Set([main, audience])] };
}

/** A list of only part of the range would mislead, so it is then empty. */
export async function finishLists(source: Source, asked: ReturnType<typeof askForLists>, page: Page) {
  const { main, audience } = asked;
  if (!main.covers())
    return new Map<ListName, List>([...main.tallies.keys()].map((list) => [list, { rows: [], total: 0 }]));
  const lists = await rank(source, main.tallies, page);
  for (const row of lists.get('events')?.rows ?? [])
    row.conversion = percentOf(row.visitors, audience.course.total.visitors);
  return lists;
}

export async function readList(site: Site, range: TimeRange, filters: Filters, list: ListName, page: Page) {
  const loss = await readLoss(site);
  return inSnapshot(async (snapshot) => {
    const source = await openSource(snapshot, site, range, filters);
    const { from, to } = widen(range, source.days);
    const asked = askForLists(source, [from, to], [list], loss);
    await answer(source, asked.questions);
    return (await finishLists(source, asked, page)).get(list)!;
  });
}
