import { packed } from '../message';
import type { Wire } from '../wire';
import {
  BUCKETS,
  EXPONENTIAL_POINT,
  HISTOGRAM_POINT,
  NUMBER_POINT,
  QUANTILE,
  SUMMARY_POINT,
} from './messages';
import type { Kind } from './read-metric';

const NO_RECORDED_VALUE = 1;

/** A data point of any kind. Fields of other kinds keep these defaults. */
export class Point {
  start = 0;
  time = 0;
  isStale = false;
  /** Attributes stay on the wire, as they are needed only for a series that is new to this process. */
  attributesFrom = 0;
  attributesTo = 0;
  value: number | null = null;
  count = 0;
  sum: number | null = null;
  /** Of an explicit histogram's buckets, or of an exponential one's positive buckets. */
  readonly counts: number[] = [];
  readonly bounds: number[] = [];
  scale = 0;
  offset = 0;
  zeroOrLess = 0;
  readonly quantiles: { quantile: number; value: number }[] = [];

  constructor(readonly attributesTag: number) {}
}

const readFixed = (wire: Wire) => wire.signedFixed();
const readDouble = (wire: Wire) => wire.double();
const readVarint = (wire: Wire) => wire.unsignedVarint();

function readRun(wire: Wire, into: number[], read: (wire: Wire) => number): void {
  for (const end = wire.enter(); wire.within(end);) into.push(read(wire));
}

function readNumberField(wire: Wire, tag: number, point: Point): void {
  if (tag === NUMBER_POINT.tags.asDouble) point.value = wire.double();
  else if (tag === NUMBER_POINT.tags.asInt) point.value = wire.signedFixed();
  else wire.pass(tag);
}

function readTotal(wire: Wire, tag: number, point: Point): void {
  if (tag === HISTOGRAM_POINT.tags.count) point.count = wire.signedFixed();
  else if (tag === HISTOGRAM_POINT.tags.sum) point.sum = wire.double();
  else wire.pass(tag);
}

function readHistogramField(wire: Wire, tag: number, point: Point): void {
  const { bucketCounts, explicitBounds } = HISTOGRAM_POINT.tags;
  if (tag === packed(bucketCounts)) readRun(wire, point.counts, readFixed);
  else if (tag === packed(explicitBounds)) readRun(wire, point.bounds, readDouble);
  else if (tag === bucketCounts) point.counts.push(readFixed(wire));
  else if (tag === explicitBounds) point.bounds.push(readDouble(wire));
  else readTotal(wire, tag, point);
}

/** Gives the buckets' offset. */
function readBuckets(wire: Wire, counts: number[]): number {
  let offset = 0;
  for (const end = wire.enter(); wire.within(end);) {
    const tag = wire.tag();
    if (tag === BUCKETS.tags.offset) offset = wire.sint32();
    else if (tag === packed(BUCKETS.tags.bucketCounts)) readRun(wire, counts, readVarint);
    else if (tag === BUCKETS.tags.bucketCounts) counts.push(readVarint(wire));
    else wire.pass(tag);
  }
  return offset;
}

function readExponentialField(wire: Wire, tag: number, point: Point): void {
  const { tags } = EXPONENTIAL_POINT;
  if (tag === tags.scale) point.scale = wire.sint32();
  else if (tag === tags.zeroCount) point.zeroOrLess += wire.signedFixed();
  else if (tag === tags.positive) point.offset = readBuckets(wire, point.counts);
  else if (tag === tags.negative) {
    const counts: number[] = [];
    readBuckets(wire, counts);
    for (const count of counts) point.zeroOrLess += count;
  } else readTotal(wire, tag, point);
}

function readQuantile(wire: Wire) {
  const read = { quantile: 0, value: 0 };
  for (const end = wire.enter(); wire.within(end);) {
    const tag = wire.tag();
    if (tag === QUANTILE.tags.quantile) read.quantile = wire.double();
    else if (tag === QUANTILE.tags.value) read.value = wire.double();
    else wire.pass(tag);
  }
  return read;
}

function readSummaryField(wire: Wire, tag: number, point: Point): void {
  if (tag === SUMMARY_POINT.tags.quantileValues) point.quantiles.push(readQuantile(wire));
  else readTotal(wire, tag, point);
}

const FORMATS = {
  gauge: { tags: NUMBER_POINT.tags, readField: readNumberField },
  sum: { tags: NUMBER_POINT.tags, readField: readNumberField },
  histogram: { tags: HISTOGRAM_POINT.tags, readField: readHistogramField },
  exponentialHistogram: { tags: EXPONENTIAL_POINT.tags, readField: readExponentialField },
  summary: { tags: SUMMARY_POINT.tags, readField: readSummaryField },
};

export function readPoint(wire: Wire, kind: Kind): Point {
  const { tags, readField } = FORMATS[kind];
  const point = new Point(tags.attributes);
  for (const end = wire.enter(); wire.within(end);) {
    const { pos } = wire;
    const tag = wire.tag();
    if (tag === tags.attributes) {
      wire.postpone();
      point.attributesFrom ||= pos;
      point.attributesTo = wire.pos;
    } else if (tag === tags.timeUnixNano) point.time = wire.milliseconds();
    else if (tag === tags.startTimeUnixNano) point.start = wire.milliseconds();
    else if (tag === tags.flags) point.isStale = (wire.uint32() & NO_RECORDED_VALUE) !== 0;
    else readField(wire, tag, point);
  }
  return point;
}
