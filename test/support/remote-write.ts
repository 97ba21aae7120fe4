import protobuf from 'protobufjs/minimal.js';

export interface SentSeries {
  /** As pairs, they may repeat a name. */
  labels: Record<string, string> | [string, string | Uint8Array][];
  /** Each a time and a value; a bigint gives the value's bits. */
  samples?: [number, number | bigint][];
  histograms?: number;
}

export interface SentMetadata {
  type: number;
  name: string;
  help?: string;
  unit?: string;
}

const tag = (field: number, wireType = 2) => (field << 3) | wireType;

/** A `prometheus.WriteRequest`, not yet compressed. Two of them joined are one. */
export function encodeWrite(series: SentSeries[], metadata: SentMetadata[] = []): Buffer {
  const writer = protobuf.Writer.create();
  for (const { labels, samples = [], histograms = 0 } of series) {
    writer.uint32(tag(1)).fork();
    for (const [name, value] of Array.isArray(labels) ? labels : Object.entries(labels)) {
      writer.uint32(tag(1)).fork().uint32(tag(1)).string(name);
      writer.uint32(tag(2)).bytes(Buffer.from(value)).ldelim();
    }
    for (const [time, value] of samples) {
      writer.uint32(tag(2)).fork().uint32(tag(1, 1));
      if (typeof value === 'number') writer.double(value);
      else writer.fixed32(Number(value & 0xffffffffn)).fixed32(Number(value >> 32n));
      writer.uint32(tag(2, 0)).int64(time).ldelim();
    }
    for (let i = 0; i < histograms; i++) writer.uint32(tag(4)).fork().uint32(tag(1, 0)).uint32(1).ldelim();
    writer.ldelim();
  }
  for (const { type, name, help = '', unit = '' } of metadata) {
    writer.uint32(tag(3)).fork().uint32(tag(1, 0)).uint32(type).uint32(tag(2)).string(name);
    writer.uint32(tag(4)).string(help).uint32(tag(5)).string(unit).ldelim();
  }
  return Buffer.from(writer.finish());
}

export const WRITE_HEADERS = {
  'content-type': 'application/x-protobuf',
  'content-encoding': 'snappy',
  'x-prometheus-remote-write-version': '0.1.0',
};
