import type { TimeRange } from '@/lib/platform/range';
import type { FilterName } from '../contracts';
import { TRAITS, type Visits } from '../store/visits';

/** Filters, with ids in place of names. */
export type Wanted = Partial<Record<FilterName, number>>;

/** The visits of a day that count. The arrays hold an entry for each, up to `length`. */
export interface Selection {
  visits: Visits;
  dayStart: number;
  /** Only hits on this page count, unless it is 0. */
  page: number;
  length: number;
  visit: Int32Array;
  /** Numbered from 1 within the selection. */
  visitor: Int32Array;
  visitorCount: number;
  /** The visit's first hit in the range, and the one after its last. */
  start: Int32Array;
  end: Int32Array;
  views: Int32Array;
  /** 1 where the visit started in the range. */
  started: Uint8Array;
}

export function select(visits: Visits, dayStart: number, range: TimeRange, wanted: Wanted): Selection {
  const { time, event, path, size, returning } = visits;
  const { page = 0, event: goal = 0 } = wanted;
  const traits = TRAITS.filter((trait) => wanted[trait] !== undefined).map((trait) => ({
    values: visits[trait],
    id: wanted[trait],
  }));
  const hasTraits = (visit: number) => {
    for (const { values, id } of traits) if (values[visit] !== id) return false;
    return true;
  };
  const from = range.from - dayStart;
  const to = range.to - dayStart;
  const column = () => new Int32Array(size.length);
  const picked = { visit: column(), visitor: column(), start: column(), end: column(), views: column() };
  const started = new Uint8Array(size.length);
  let length = 0;
  let visitorCount = 0;
  let isCounted = false;
  for (let visit = 0, next = 0; visit < size.length; visit++) {
    const first = next;
    next += size[visit]!;
    if (!returning[visit]) isCounted = false;
    if (time[first]! >= to || time[next - 1]! < from || !hasTraits(visit)) continue;
    let start = first;
    let end = next;
    while (time[start]! < from) start++;
    while (time[end - 1]! >= to) end--;
    let views = 0;
    let hasGoal = goal === 0;
    for (let hit = start; hit < end; hit++) {
      if (page && path[hit] !== page) continue;
      if (event[hit] === 0) views++;
      else if (event[hit] === goal) hasGoal = true;
    }
    if (start === end || !hasGoal || (page && views === 0)) continue;
    if (!isCounted) visitorCount++;
    isCounted = true;
    picked.visit[length] = visit;
    picked.visitor[length] = visitorCount;
    picked.start[length] = start;
    picked.end[length] = end;
    picked.views[length] = views;
    started[length++] = start === first ? 1 : 0;
  }
  return { visits, dayStart, page, length, visitorCount, started, ...picked };
}
