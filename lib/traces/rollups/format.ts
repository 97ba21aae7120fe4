import { ByteReader, ByteWriter } from '@/lib/platform/storage/bytes';
import type { RequestTally } from '../span';
import { emptyTally } from './tally';

const VERSION = 1;

/** `requests` is the sum of `endpoints` under the empty name, kept apart since most reads need no more. */
export const LISTS = { requests: 0, endpoints: 1, calls: 2 };

export type Tallies = Map<string, RequestTally>;

/** One list of one service, as a rollup or a mark holds it. */
export interface Section {
  list: number;
  ebpf: boolean;
  serviceId: string;
  data: Buffer;
}

const writer = new ByteWriter();

function writeBytes(bytes: Buffer): void {
  writer.varint(bytes.length);
  for (let i = 0; i < bytes.length; i++) writer.byte(bytes[i]!);
}

function readText(reader: ByteReader): string {
  const length = reader.varint();
  const start = reader.skip(length);
  return length === 0 ? '' : reader.buffer.toString('utf8', start, start + length);
}

export function encodeTallies(tallies: Tallies): Buffer {
  writer.byte(VERSION);
  for (const [name, { errors, latency }] of tallies) {
    writeBytes(Buffer.from(name));
    writer.varint(errors);
    latency.store(writer);
  }
  return writer.take();
}

/** Adds each stored tally to the one that `tallyFor` gives for its name, if any. */
export function addStored(data: Buffer, tallyFor: (name: string) => RequestTally | undefined): void {
  const reader = new ByteReader(data);
  reader.version('list of tallies', VERSION);
  let unwanted: RequestTally | undefined;
  while (!reader.ended) {
    const tally = tallyFor(readText(reader)) ?? (unwanted ??= emptyTally());
    tally.errors += reader.varint();
    tally.latency.addStored(reader, 1);
    tally.count = tally.latency.size;
  }
}

export function encodeMark(sections: Section[]): Buffer {
  writer.byte(VERSION);
  for (const { list, ebpf, serviceId, data } of sections) {
    writer.byte(list);
    writer.byte(Number(ebpf));
    writeBytes(Buffer.from(serviceId));
    writeBytes(data);
  }
  return writer.take();
}

export function decodeMark(mark: Buffer): Section[] {
  const reader = new ByteReader(mark);
  reader.version('mark of spans', VERSION);
  const sections: Section[] = [];
  while (!reader.ended) {
    const [list, ebpf, serviceId] = [reader.byte(), reader.byte() === 1, readText(reader)];
    const length = reader.varint();
    const start = reader.skip(length);
    sections.push({ list, ebpf, serviceId, data: mark.subarray(start, start + length) });
  }
  return sections;
}
