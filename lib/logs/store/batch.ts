import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { ByteReader } from '@/lib/platform/storage/bytes';
import { entryOf } from '@/lib/platform/storage/entry';
import type { LogLine } from '../line';
import { Bloom, forEachTextKey } from './bloom';
import { foldCase, forEachIdKey, sourceKey, traceKey } from './keys';
import { readPairs, writePairs } from './pairs';

const VERSION = 1;
const CHARACTERS_PER_LINE = 512;

export interface StoredLine extends Omit<LogLine, 'severity'> {
  /** Tells the line from all others, and orders those of one millisecond. */
  serial: number;
  level: number;
  patternId: string;
}

/** A column each, with an entry for every line. Times and serials count from the first line's. */
export interface Heads {
  firstTs: number;
  firstSerial: number;
  ts: number[];
  serial: number[];
  level: number[];
  /** Places in `names`. */
  service: number[];
  pattern: number[];
  names: string[];
  body: string[];
  /** Empty for none. */
  trace: string[];
  span: string[];
  /** Places in the details, which hold each line's attributes and then the resources. */
  resource: number[];
}

export interface Batch {
  minTs: number;
  maxTs: number;
  size: number;
  levels: number;
  sources: string[];
  traces: number[];
  bloom: Buffer;
  heads: Buffer;
  details: Buffer;
}

const pack = (text: string) => Buffer.concat([Buffer.of(VERSION), deflateRawSync(text, { level: 1 })]);

function unpack(bytes: Buffer): string {
  new ByteReader(bytes).version('batch of log lines', VERSION);
  return inflateRawSync(bytes.subarray(1), { chunkSize: bytes.length * 8 + 64 }).toString();
}

const placeIn = <Key>(places: Map<Key, number>, key: Key) => entryOf(places, key, () => places.size);

function bloomOf(lines: StoredLine[], keys: number[]): Buffer {
  const text = foldCase(lines.map(({ body }) => body).join('\n'));
  const bloom = new Bloom(keys.length + Buffer.byteLength(text));
  for (const key of keys) bloom.add(key);
  forEachTextKey(text, bloom.add);
  return bloom.toBytes();
}

export function encodeBatch(lines: StoredLine[]): Batch {
  const { ts: firstTs, serial: firstSerial } = lines[0]!;
  const names = new Map<string, number>();
  const resources = new Map<LogLine['resource'], number>();
  const heads: Heads = {
    firstTs,
    firstSerial,
    ts: lines.map(({ ts }) => ts - firstTs),
    serial: lines.map(({ serial }) => serial - firstSerial),
    level: lines.map(({ level }) => level),
    service: lines.map(({ serviceId }) => placeIn(names, serviceId)),
    pattern: lines.map(({ patternId }) => placeIn(names, patternId)),
    names: [...names.keys()],
    body: lines.map(({ body }) => body),
    trace: lines.map(({ traceId }) => traceId ?? ''),
    span: lines.map(({ spanId }) => spanId ?? ''),
    resource: lines.map(({ resource }) => lines.length + placeIn(resources, resource)),
  };

  const keys: number[] = [];
  const addKey = (key: number) => void keys.push(key);
  const details = [...lines.map(({ attributes }) => attributes), ...resources.keys()].map((attributes) =>
    writePairs(attributes, addKey),
  );
  for (const id of [...heads.names, ...heads.span]) if (id) forEachIdKey(id, addKey);
  const texts = [JSON.stringify(heads), details.join('\n')] as const;

  return {
    minTs: firstTs + Math.min(...heads.ts),
    maxTs: firstTs + Math.max(...heads.ts),
    size: Math.max(lines.length, Math.floor((texts[0].length + texts[1].length) / CHARACTERS_PER_LINE)),
    levels: heads.level.reduce((levels, level) => levels | (1 << level), 0),
    sources: [...new Set(lines.map(({ serviceId, level }) => sourceKey(serviceId, level)))],
    traces: [...new Set(heads.trace)].filter(Boolean).map(traceKey),
    bloom: bloomOf(lines, keys),
    heads: pack(texts[0]),
    details: pack(texts[1]),
  };
}

export const decodeHeads = (bytes: Buffer) => JSON.parse(unpack(bytes)) as Heads;

export const decodeDetails = (bytes: Buffer) => unpack(bytes).split('\n');

/** Lines that share `resources` share their resource's object, and so store it once. */
export function lineAt(
  heads: Heads,
  details: string[],
  i: number,
  resources: Map<string, LogLine['resource']>,
): StoredLine {
  const resource = details[heads.resource[i]!]!;
  return {
    ts: heads.firstTs + heads.ts[i]!,
    serial: heads.firstSerial + heads.serial[i]!,
    level: heads.level[i]!,
    serviceId: heads.names[heads.service[i]!]!,
    patternId: heads.names[heads.pattern[i]!]!,
    body: heads.body[i]!,
    traceId: heads.trace[i] || null,
    spanId: heads.span[i] || null,
    attributes: readPairs(details[i]!),
    resource: entryOf(resources, resource, () => readPairs(resource)),
  };
}
