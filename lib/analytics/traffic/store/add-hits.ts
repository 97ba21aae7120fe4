import { MINUTE } from '@/lib/platform/duration';
import { entryOf } from '@/lib/platform/storage/entry';
import { forEachPaced } from '@/lib/platform/storage/pace';
import { FIELDS } from './batch';
import type { Day } from './days';
import { decodeVisits, HIT_COLUMNS, TRAITS, type Column, type Visits } from './visits';

const IDLE_MS = 30 * MINUTE;
const SLICE_VISITS = 2000;
const PATH = FIELDS.indexOf('path');
const EVENT = FIELDS.indexOf('event');

/** Where a hit and its visit are. Places past the stored ones are those of fresh hits, each its own visit. */
interface Place {
  time: number;
  isView: boolean;
  hit: number;
  visit: number;
}

/** The places that each row of the result is copied from. */
class Order {
  readonly hits: Int32Array;
  readonly firstViews: number[] = [];
  readonly lastViews: number[] = [];
  readonly sizes: number[] = [];
  readonly returning: number[] = [];
  private length = 0;

  constructor(hitCount: number) {
    this.hits = new Int32Array(hitCount);
  }

  addHit(hit: number): void {
    this.hits[this.length++] = hit;
  }

  addVisit(firstView: number, lastView: number, size: number, returning: number): void {
    this.firstViews.push(firstView);
    this.lastViews.push(lastView);
    this.sizes.push(size);
    this.returning.push(returning);
  }

  addVisitor(places: Place[]): void {
    places.sort((a, b) => a.time - b.time || a.hit - b.hit);
    let start = 0;
    let firstView: Place | undefined;
    let lastView: Place | undefined;
    places.forEach((place, i) => {
      this.addHit(place.hit);
      if (place.isView) firstView ??= place;
      if (place.isView) lastView = place;
      if ((places[i + 1]?.time ?? Infinity) - place.time < IDLE_MS) return;
      const first = places[start]!;
      this.addVisit((firstView ?? first).visit, (lastView ?? first).visit, i + 1 - start, Math.sign(start));
      start = i + 1;
      firstView = lastView = undefined;
    });
  }
}

/** Looking at the clock for each visit would cost more than the visit. */
function inSlices(count: number, visit: (index: number) => void): Promise<void> {
  return forEachPaced(Array(Math.ceil(count / SLICE_VISITS)).keys(), (slice) => {
    for (let i = slice * SLICE_VISITS; i < Math.min(count, (slice + 1) * SLICE_VISITS); i++) visit(i);
  });
}

async function orderOf({ time, event, size, returning, visitor }: Visits, day: Day): Promise<Order> {
  const changed = new Map<number, Place[]>();
  day.fresh.forEach((hit, i) =>
    entryOf(changed, hit.visitor, () => []).push({
      time: hit.ts - day.from,
      isView: hit.fields[EVENT] === 0,
      hit: time.length + i,
      visit: size.length + i,
    }),
  );
  const order = new Order(time.length + day.fresh.length);
  let hit = 0;
  await inSlices(size.length, (visit) => {
    const places = changed.get(visitor[visit]!);
    if (!places) order.addVisit(visit, visit, size[visit]!, returning[visit]!);
    for (const end = hit + size[visit]!; hit < end; hit++) {
      if (places) places.push({ time: time[hit]!, isView: event[hit] === 0, hit, visit });
      else order.addHit(hit);
    }
  });
  await forEachPaced(changed.values(), (places) => order.addVisitor(places));
  return order;
}

function freshValues(day: Day, column: (typeof HIT_COLUMNS | typeof TRAITS)[number]): number[] {
  if (column === 'time') return day.fresh.map((hit) => hit.ts - day.from);
  if (column === 'entryPage' || column === 'exitPage')
    return day.fresh.map(({ fields }) => (fields[EVENT] ? 0 : fields[PATH]!));
  const field = FIELDS.indexOf(column);
  return day.fresh.map(({ fields }) => fields[field]!);
}

function gather(stored: Int32Array, fresh: number[], places: Int32Array): Int32Array {
  const values = new Int32Array(places.length);
  for (let i = 0; i < places.length; i++) {
    const place = places[i]!;
    values[i] = place < stored.length ? stored[place]! : fresh[place - stored.length]!;
  }
  return values;
}

/**
 * The stored visits with the day's fresh hits among them. A hit can start, lengthen or join visits but never
 * split one, so the traits of a visit's later views are not needed again.
 */
export async function addHits(stored: Visits, day: Day, columns: readonly Column[]): Promise<Visits> {
  if (day.fresh.length === 0) return stored;
  const order = await orderOf(stored, day);
  const firstViews = new Int32Array(order.firstViews);
  const visitorAt = (place: number) =>
    stored.visitor[place] ?? day.fresh[place - stored.size.length]!.visitor;
  const visits = decodeVisits();
  visits.size = new Int32Array(order.sizes);
  visits.returning = new Int32Array(order.returning);
  visits.visitor = new Float64Array(order.firstViews.map(visitorAt));
  await forEachPaced(HIT_COLUMNS, (column) => {
    if (columns.includes(column))
      visits[column] = gather(stored[column], freshValues(day, column), order.hits);
  });
  await forEachPaced(TRAITS, (column) => {
    const places = column === 'exitPage' ? new Int32Array(order.lastViews) : firstViews;
    if (columns.includes(column)) visits[column] = gather(stored[column], freshValues(day, column), places);
  });
  return visits;
}
