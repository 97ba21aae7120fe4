import { ByteReader, ByteWriter } from '@/lib/platform/storage/bytes';
import { FILTER_OF, type FilterName, type ListName } from '../contracts';
import type { Column } from '../store/visits';
import type { Selection } from './select';

const VERSION = 1;

export const LISTS = Object.keys(FILTER_OF) as ListName[];

export const columnOf = (filter: FilterName) => (filter === 'page' ? 'path' : filter) satisfies Column;

/** Visitors and views for each id of a name. Only referrers count id 0, which is direct traffic. */
export class Tally {
  /** Those that were counted at all. */
  readonly ids: number[] = [];
  readonly visitors: Int32Array;
  readonly views: Int32Array;
  private readonly lastVisitor: Int32Array;
  private earlierVisitors = 0;

  constructor(idLimit: number) {
    this.visitors = new Int32Array(idLimit);
    this.views = new Int32Array(idLimit);
    this.lastVisitor = new Int32Array(idLimit);
  }

  private count(id: number, visitor: number, views: number): void {
    this.views[id]! += views;
    if (this.lastVisitor[id] === visitor) return;
    this.lastVisitor[id] = visitor;
    if (this.visitors[id]!++ === 0) this.ids.push(id);
  }

  add(selection: Selection, list: ListName): void {
    const { visit, visitor, start, end, page, length } = selection;
    const { event, path } = selection.visits;
    const values = selection.visits[columnOf(FILTER_OF[list])];
    const earlier = this.earlierVisitors;
    this.earlierVisitors += selection.visitorCount;
    if (list === 'pages' || list === 'events') {
      const ofViews = list === 'pages';
      for (let i = 0; i < length; i++) {
        for (let hit = start[i]!; hit < end[i]!; hit++) {
          if ((event[hit] === 0) === ofViews && (!page || path[hit] === page))
            this.count(values[hit]!, earlier + visitor[i]!, 1);
        }
      }
      return;
    }
    const lowestId = list === 'referrers' ? 0 : 1;
    for (let i = 0; i < length; i++) {
      const id = values[visit[i]!]!;
      if (id >= lowestId) this.count(id, earlier + visitor[i]!, selection.views[i]!);
    }
  }

  encode(): Buffer {
    const writer = new ByteWriter();
    writer.byte(VERSION);
    let previous = 0;
    for (const id of new Int32Array(this.ids).sort()) {
      writer.varint(id - previous);
      writer.varint(this.visitors[id]!);
      writer.varint(this.views[id]!);
      previous = id;
    }
    return writer.take();
  }

  addEncoded(data: Buffer): void {
    const { ids, visitors, views } = this;
    const reader = new ByteReader(data);
    reader.version('list of a day', VERSION);
    for (let id = 0; !reader.ended;) {
      id += reader.varint();
      if (visitors[id] === 0) ids.push(id);
      visitors[id]! += reader.varint();
      views[id]! += reader.varint();
    }
  }
}
