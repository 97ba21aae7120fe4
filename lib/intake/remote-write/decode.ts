import protobuf, { type Reader } from 'protobufjs/minimal.js';
import { isProblem, Problem } from '@/lib/platform/http/problem';
import type { Metadata } from '@/lib/series/metadata';

/** Samples, histograms and metadata together. Senders put a few thousand in a request. */
const MOST_ITEMS = 500_000;

const [VARINT, FIXED_64, DELIMITED] = [0, 1, 2];
const tag = (field: number, wireType = DELIMITED) => (field << 3) | wireType;

const REQUEST = { series: tag(1), metadata: tag(3) };
const SERIES = { label: tag(1), sample: tag(2), histogram: tag(4) };
const LABEL = { name: tag(1), value: tag(2) };
const SAMPLE = { value: tag(1, FIXED_64), time: tag(2, VARINT) };
const METADATA = { type: tag(1, VARINT), name: tag(2), help: tag(4), unit: tag(5) };
const TYPES = ['', 'counter', 'gauge', 'histogram', 'gaugehistogram', 'summary', 'info', 'stateset'];

export interface SentSeries {
  /** The bytes from its first label to its last, a character each. They are decoded only for a new series. */
  rawLabels: string;
  /** Its samples are those from `first` up to but without `end`. */
  first: number;
  end: number;
  histograms: number;
}

export interface WriteRequest {
  series: SentSeries[];
  times: number[];
  /** Where each value's eight bytes are in the body, or 0 for a value that was left out as zero. */
  valueOffsets: number[];
  metadata: Metadata[];
}

/** Whether a message that ends at `end` has another field. */
function hasField(reader: Reader, end: number): boolean {
  if (reader.pos > end) throw new RangeError('a field runs past its message');
  return reader.pos < end;
}

function skipField(reader: Reader, found: number): void {
  if (found < tag(1, VARINT)) throw new RangeError('no field has the number 0');
  reader.skipType(found & 7);
}

const endOf = (reader: Reader) => reader.uint32() + reader.pos;

// The reader's own `string` would take a text that is cut short.
const readText = (reader: Reader) => (reader.bytes() as Buffer).toString();

function readSample(reader: Reader, request: WriteRequest): void {
  let time = 0;
  let valueOffset = 0;
  for (const end = endOf(reader); hasField(reader, end);) {
    const found = reader.uint32();
    if (found === SAMPLE.value) {
      valueOffset = reader.pos;
      reader.skip(8);
    } else if (found === SAMPLE.time) {
      const { low, high } = reader.int64();
      time = high * 2 ** 32 + (low >>> 0);
    } else skipField(reader, found);
  }
  request.times.push(time);
  request.valueOffsets.push(valueOffset);
}

function limitItems(count: number): void {
  if (count > MOST_ITEMS) throw new Problem(413, `a request may hold at most ${MOST_ITEMS} samples`);
}

function readSeries(reader: Reader, bytes: Buffer, request: WriteRequest): void {
  const first = request.times.length;
  let labelsStart = 0;
  let labelsEnd = 0;
  let histograms = 0;
  for (const end = endOf(reader); hasField(reader, end);) {
    const start = reader.pos;
    const found = reader.uint32();
    if (found === SERIES.sample) {
      readSample(reader, request);
      limitItems(request.times.length);
      continue;
    }
    skipField(reader, found);
    if (found === SERIES.histogram) histograms++;
    if (found !== SERIES.label) continue;
    labelsStart ||= start;
    labelsEnd = reader.pos;
  }
  const end = request.times.length;
  // Exemplars come in series of their own, and are not kept.
  if (end === first && histograms === 0) return;
  request.series.push({
    rawLabels: bytes.toString('latin1', labelsStart, labelsEnd),
    first,
    end,
    histograms,
  });
}

function readMetadata(reader: Reader): Metadata {
  const metadata = { name: '', type: '', help: '', unit: '' };
  for (const end = endOf(reader); hasField(reader, end);) {
    const found = reader.uint32();
    if (found === METADATA.type) metadata.type = TYPES[reader.uint32()] ?? '';
    else if (found === METADATA.name) metadata.name = readText(reader);
    else if (found === METADATA.help) metadata.help = readText(reader);
    else if (found === METADATA.unit) metadata.unit = readText(reader);
    else skipField(reader, found);
  }
  return metadata;
}

function decoding<Result>(bytes: Buffer, read: (reader: Reader) => Result): Result {
  try {
    return read(protobuf.Reader.create(bytes));
  } catch (error) {
    throw isProblem(error) ? error : new Problem(400, 'the body is not a valid prometheus.WriteRequest');
  }
}

export function decodeWriteRequest(bytes: Buffer): WriteRequest {
  return decoding(bytes, (reader) => {
    const request: WriteRequest = { series: [], times: [], valueOffsets: [], metadata: [] };
    while (hasField(reader, bytes.length)) {
      const found = reader.uint32();
      if (found === REQUEST.series) readSeries(reader, bytes, request);
      else if (found === REQUEST.metadata) request.metadata.push(readMetadata(reader));
      else skipField(reader, found);
      limitItems(request.series.length + request.metadata.length);
    }
    return request;
  });
}

function readLabel(reader: Reader): [string, string] {
  const pair: [string, string] = ['', ''];
  for (const end = endOf(reader); hasField(reader, end);) {
    const found = reader.uint32();
    if (found === LABEL.name) pair[0] = readText(reader);
    else if (found === LABEL.value) pair[1] = readText(reader);
    else skipField(reader, found);
  }
  return pair;
}

/** Each name and value as it was sent. It stops one past `most`. */
export function decodeLabels(rawLabels: string, most: number): [string, string][] {
  return decoding(Buffer.from(rawLabels, 'latin1'), (reader) => {
    const pairs = [];
    while (pairs.length <= most && hasField(reader, rawLabels.length)) {
      const found = reader.uint32();
      if (found === SERIES.label) pairs.push(readLabel(reader));
      else skipField(reader, found);
    }
    return pairs;
  });
}
