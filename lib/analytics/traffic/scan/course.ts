import type { Selection } from './select';

export interface Sums {
  visitors: number;
  visits: number;
  views: number;
  bounces: number;
  /** Of all the visits together, in milliseconds. */
  duration: number;
}

const noSums = (): Sums => ({ visitors: 0, visits: 0, views: 0, bounces: 0, duration: 0 });

export function addSums(into: Sums, sums: Sums): void {
  into.visitors += sums.visitors;
  into.visits += sums.visits;
  into.views += sums.views;
  into.bounces += sums.bounces;
  into.duration += sums.duration;
}

/** Sums for each bucket between rising edges, and for all of them together. */
export class Course {
  readonly buckets: Sums[];
  readonly total = noSums();

  constructor(readonly edges: number[]) {
    this.buckets = edges.slice(1).map(noSums);
  }

  /** -1 before the first edge, and the number of buckets from the last edge on. */
  bucketAt(time: number): number {
    let low = 0;
    for (let high = this.edges.length; low < high;) {
      const middle = (low + high) >> 1;
      if (this.edges[middle]! <= time) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }

  /** `onReturn` hears of each visitor of a bucket who was last seen in an earlier one. */
  add(selection: Selection, onReturn?: (bucket: number, earlier: number) => void): void {
    const { page, dayStart, visitor, start, end, started } = selection;
    const { time, event, path, size } = selection.visits;
    const { total, buckets, edges } = this;
    total.visitors += selection.visitorCount;
    let seenIn = -1;
    for (let i = 0; i < selection.length; i++) {
      if (i > 0 && visitor[i] !== visitor[i - 1]) seenIn = -1;
      const first = start[i]!;
      let bucket = this.bucketAt(dayStart + time[first]!);
      if (started[i]) {
        const last = first + size[selection.visit[i]!]! - 1;
        const bounces = last === first && event[first] === 0 ? 1 : 0;
        addVisit(total, bounces, time[last]! - time[first]!);
        addVisit(buckets[bucket]!, bounces, time[last]! - time[first]!);
      }
      total.views += selection.views[i]!;
      for (let hit = first; hit < end[i]!; hit++) {
        if (page && path[hit] !== page) continue;
        while (dayStart + time[hit]! >= edges[bucket + 1]!) bucket++;
        if (event[hit] === 0) buckets[bucket]!.views++;
        if (bucket === seenIn) continue;
        buckets[bucket]!.visitors++;
        if (seenIn >= 0) onReturn?.(bucket, seenIn);
        seenIn = bucket;
      }
    }
  }
}

function addVisit(sums: Sums, bounces: number, duration: number): void {
  sums.visits++;
  sums.bounces += bounces;
  sums.duration += duration;
}
