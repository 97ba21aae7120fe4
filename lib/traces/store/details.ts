import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { ByteReader } from '@/lib/platform/storage/bytes';
import type { AttributeValues, Span, SpanOutline } from '../span';
import type { Attribute, NewSpan, SpanSource } from './new-span';

const VERSION = 1;

/** An empty name is the endpoint's. */
type Row = [
  name: string,
  resource: number,
  attributes: number[],
  statusMessage?: string | null,
  events?: Span['events'],
  links?: Span['links'],
];

/** What a batch knows beyond its outlines. Rows refer to resources and attributes by place. */
interface Stored {
  resources: AttributeValues[];
  keys: string[];
  /** For each attribute, its key's place and its value. */
  keyOf: number[];
  values: unknown[];
  rows: Row[];
}

/** Numbers things in the order they are first met. */
class Places<Item> extends Map<Item, number> {
  of(item: Item): number {
    let place = this.get(item);
    if (place === undefined) this.set(item, (place = this.size));
    return place;
  }
}

/** Also gives every distinct attribute, the resources' included. */
export function encodeDetails(spans: NewSpan[]): { details: Buffer; attributes: Attribute[] } {
  const [sources, shared, keys] = [new Places<SpanSource>(), new Places<Attribute>(), new Places<string>()];
  const rows = spans.map(({ name, endpoint, source, attributes, statusMessage, events, links }): Row => {
    const row: Row = [
      name === endpoint ? '' : name,
      sources.of(source),
      attributes.map((one) => shared.of(one)),
    ];
    if (statusMessage || events.length + links.length > 0) row.push(statusMessage, events, links);
    return row;
  });
  const attributes = [...shared.keys()];
  const resources = [...sources.keys()].map(({ resource }) => resource);
  const keyOf = attributes.map(({ key }) => keys.of(key));
  const stored: Stored = {
    resources,
    keys: [...keys.keys()],
    keyOf,
    values: attributes.map(({ value }) => value),
    rows,
  };
  for (const resource of resources)
    for (const key in resource) attributes.push({ key, value: resource[key] });
  const packed = deflateRawSync(JSON.stringify(stored), { level: 1, chunkSize: 64 * 1024 });
  return { details: Buffer.concat([Buffer.of(VERSION), packed]), attributes };
}

/** The form in which a search gives a value. */
export const searchText = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));

export class Details {
  private readonly stored: Stored;

  constructor(data: Buffer) {
    new ByteReader(data).version("batch's details", VERSION);
    this.stored = JSON.parse(
      inflateRawSync(data.subarray(1), { chunkSize: 128 * 1024 }).toString(),
    ) as Stored;
  }

  /** Under any key, if `key` is null. */
  has(index: number, key: string | null, text: string): boolean {
    const { rows, resources, keys, keyOf, values } = this.stored;
    const [, resource, attributes] = rows[index]!;
    const own = resources[resource]!;
    return (
      attributes.some(
        (place) => (key === null || keys[keyOf[place]!] === key) && searchText(values[place]) === text,
      ) || (key === null ? Object.values(own) : [own[key]]).some((value) => searchText(value) === text)
    );
  }

  complete(index: number, outline: SpanOutline): Span {
    const { rows, resources, keys, keyOf, values } = this.stored;
    const [name, resource, attributes, statusMessage = null, events = [], links = []] = rows[index]!;
    return {
      ...outline,
      name: name || outline.endpoint,
      statusMessage,
      attributes: Object.fromEntries(attributes.map((place) => [keys[keyOf[place]!]!, values[place]])),
      resource: resources[resource]!,
      events,
      links,
    };
  }
}
