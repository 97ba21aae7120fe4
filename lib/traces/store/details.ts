import { promisify } from 'node:util';
import { deflateRaw, deflateRawSync, inflateRawSync } from 'node:zlib';
import { ByteReader, ByteWriter } from '@/lib/platform/storage/bytes';
import type { AttributeValues, Span, SpanOutline } from '../span';
import type { Attribute, NewSpan, SpanSource } from './new-span';

const VERSION = 1;
/** Two deflated parts follow: the rows, and the dictionary. */
const HEADER_BYTES = 5;
const QUICKLY = { level: 1 };

/** What the rows refer to by place. */
interface Dictionary {
  resources: AttributeValues[];
  /** An empty name is the endpoint's. */
  names: string[];
  keys: string[];
  /** For each attribute, its key's place and its value. */
  keyOf: number[];
  values: unknown[];
  /** By the span's place. */
  rare: Record<number, Pick<Span, 'statusMessage' | 'events' | 'links'>>;
}

/** Numbers things in the order they are first met. */
class Places<Item> extends Map<Item, number> {
  of(item: Item): number {
    let place = this.get(item);
    if (place === undefined) this.set(item, (place = this.size));
    return place;
  }
}

const writer = new ByteWriter();

/** Gives the dictionary uncompressed, for one of the two functions below, and every distinct attribute, the resources' included. */
export function encodeDetails(spans: NewSpan[]): {
  head: Buffer;
  dictionary: Buffer;
  attributes: Attribute[];
} {
  const [sources, names, keys] = [new Places<SpanSource>(), new Places<string>(), new Places<string>()];
  const attributes: Attribute[] = [];
  const rare: Dictionary['rare'] = {};
  spans.forEach((span, index) => {
    const { name, statusMessage, events, links } = span;
    writer.varint(names.of(name === span.endpoint ? '' : name));
    writer.varint(sources.of(span.source));
    writer.varint(span.attributes.length);
    for (const attribute of span.attributes) {
      const isKnown = attribute.place < attributes.length && attributes[attribute.place] === attribute;
      if (!isKnown) attribute.place = attributes.push(attribute) - 1;
      writer.varint(isKnown ? attribute.place + 1 : 0);
    }
    if (statusMessage || events.length + links.length > 0) rare[index] = { statusMessage, events, links };
  });
  const rows = compress(writer.take());
  const keyOf = attributes.map(({ key }) => keys.of(key));
  const dictionary: Dictionary = {
    resources: [...sources.keys()].map(({ resource }) => resource),
    names: [...names.keys()],
    keys: [...keys.keys()],
    keyOf,
    values: attributes.map(({ value }) => value),
    rare,
  };
  for (const resource of dictionary.resources)
    for (const key in resource) attributes.push({ key, value: resource[key], place: 0 });
  const header = Buffer.alloc(HEADER_BYTES, VERSION);
  header.writeUInt32LE(rows.length, 1);
  return {
    head: Buffer.concat([header, rows]),
    dictionary: Buffer.from(JSON.stringify(dictionary)),
    attributes,
  };
}

export const compress = (bytes: Buffer) => deflateRawSync(bytes, QUICKLY);
export const compressAside = (bytes: Buffer): Promise<Buffer> =>
  promisify(deflateRaw)(bytes, { ...QUICKLY, chunkSize: 32 * 1024 });

/** The form in which a search gives a value. */
export const searchText = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));

export class Details {
  private readonly dictionary: Dictionary;
  private readonly rows: ByteReader;
  /** Each span's name, resource and attributes, as places; and where each span's start. Read as far as needed. */
  private readonly places: Uint32Array;
  private readonly starts = [0];
  private unmet = 0;

  constructor(data: Buffer) {
    new ByteReader(data).version("batch's details", VERSION);
    const middle = HEADER_BYTES + data.readUInt32LE(1);
    this.dictionary = JSON.parse(
      inflateRawSync(data.subarray(middle), { chunkSize: 64 * 1024 }).toString(),
    ) as Dictionary;
    const rows = inflateRawSync(data.subarray(HEADER_BYTES, middle));
    this.rows = new ByteReader(rows);
    this.places = new Uint32Array(rows.length);
  }

  /** Under any key, if `key` is null. */
  has(index: number, key: string | null, text: string): boolean {
    const { keys, keyOf, values } = this.dictionary;
    const { resource, attributes } = this.row(index);
    return (
      attributes.some(
        (place) => (key === null || keys[keyOf[place]!] === key) && searchText(values[place]) === text,
      ) ||
      (key === null ? Object.values(resource) : [resource[key]]).some((value) => searchText(value) === text)
    );
  }

  name(index: number, { endpoint }: SpanOutline): string {
    this.readThrough(index);
    return this.dictionary.names[this.places[this.starts[index]!]!] || endpoint;
  }

  complete(index: number, outline: SpanOutline): Span {
    const { keys, keyOf, values, rare } = this.dictionary;
    const { resource, attributes } = this.row(index);
    return {
      ...outline,
      name: this.name(index, outline),
      attributes: Object.fromEntries(attributes.map((place) => [keys[keyOf[place]!]!, values[place]])),
      resource,
      ...(rare[index] ?? { statusMessage: null, events: [], links: [] }),
    };
  }

  private readThrough(index: number): void {
    const { rows, places, starts } = this;
    for (let at = starts.at(-1)!; starts.length <= index + 1; starts.push(at)) {
      places[at++] = rows.varint();
      places[at++] = rows.varint();
      for (let left = rows.varint(); left > 0; left--) {
        const known = rows.varint();
        places[at++] = known === 0 ? this.unmet++ : known - 1;
      }
    }
  }

  private row(index: number) {
    this.readThrough(index);
    const { places, starts, dictionary } = this;
    const start = starts[index]!;
    return {
      resource: dictionary.resources[places[start + 1]!]!,
      attributes: Array.from(places.subarray(start + 2, starts[index + 1])),
    };
  }
}
