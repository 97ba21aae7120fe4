import { MINUTE } from '@/lib/platform/duration';
import type { TimeRange } from '@/lib/platform/range';
import { floorTo } from '@/lib/platform/storage/align';
import { ByteReader, ByteWriter } from '@/lib/platform/storage/bytes';
import { addSums, Course, type Sums } from './course';
import type { Selection } from './select';

const VERSION = 1;

/** Every zone's hours and days start on a quarter hour. */
export const QUARTER_MS = 15 * MINUTE;

/**
 * A day by quarter hour. Each quarter also says how many of its visitors were last seen in which earlier
 * one, which makes the visitors of any run of quarters exact without a single id.
 */
export function encodeQuarters(selection: Selection, day: TimeRange): { total: Sums; data: Buffer } {
  const first = floorTo(day.from, QUARTER_MS);
  const count = Math.ceil((day.to - first) / QUARTER_MS);
  const course = new Course(Array.from({ length: count + 1 }, (_, i) => first + i * QUARTER_MS));
  const returns = new Int32Array(count * count);
  course.add(selection, (quarter, earlier) => returns[quarter * count + quarter - earlier]!++);
  const writer = new ByteWriter();
  writer.byte(VERSION);
  course.buckets.forEach(({ visitors, visits, views, bounces, duration }, quarter) => {
    if (visitors === 0) return;
    for (const value of [quarter, visitors, visits, views, bounces, duration]) writer.varint(value);
    returns.subarray(quarter * count, (quarter + 1) * count).forEach((returned, back) => {
      if (returned === 0) return;
      writer.varint(back);
      writer.varint(returned);
    });
    writer.varint(0);
  });
  return { total: course.total, data: writer.take() };
}

/** The course's edges must not cut a quarter hour between the day's first hit and its last. */
export function addQuarters(course: Course, data: Buffer, day: { from: number; firstTs: number }): void {
  const first = floorTo(day.from, QUARTER_MS);
  const bucketOf: number[] = [];
  const reader = new ByteReader(data);
  const next = () => reader.varint();
  reader.version('day by quarter hour', VERSION);
  while (!reader.ended) {
    const quarter = next();
    const sums = { visitors: next(), visits: next(), views: next(), bounces: next(), duration: next() };
    const bucket = (bucketOf[quarter] = course.bucketAt(Math.max(first + quarter * QUARTER_MS, day.firstTs)));
    let seenInBucket = 0;
    let seenInCourse = 0;
    for (let back = next(); back > 0; back = next()) {
      const returned = next();
      if (bucketOf[quarter - back] === bucket) seenInBucket += returned;
      if (bucketOf[quarter - back]! >= 0) seenInCourse += returned;
    }
    const into = course.buckets[bucket];
    if (!into) continue;
    addSums(into, sums);
    addSums(course.total, sums);
    into.visitors -= seenInBucket;
    course.total.visitors -= seenInCourse;
  }
}
