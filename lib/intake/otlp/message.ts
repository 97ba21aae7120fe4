const LENGTH_DELIMITED = 2;
const WIRE_TYPES = {
  bool: 0,
  uint32: 0,
  sint32: 0,
  int64: 0,
  double: 1,
  fixed64: 1,
  string: LENGTH_DELIMITED,
  bytes: LENGTH_DELIMITED,
  /** Bytes that JSON gives in hex. */
  id: LENGTH_DELIMITED,
};

export type Scalar = keyof typeof WIRE_TYPES;
/** A message is given by a function, so that it can contain itself. */
type Type = Scalar | (() => Message);

export interface Field {
  tag: number;
  type: Type;
  repeated: boolean;
}

/** The fields of a protobuf message that kogut reads, by their names in JSON. */
export interface Message<Name extends string = string> {
  fields: Map<string, Field>;
  /** What comes before each field on the wire. */
  tags: Record<Name, number>;
}

export function defineMessage<Name extends string>(
  given: Record<Name, readonly [number: number, type: Type, repeated?: 'repeated']>,
): Message<Name> {
  const fields = (Object.keys(given) as Name[]).map((name) => {
    const [number, type, repeated] = given[name];
    const tag = (number << 3) | (typeof type === 'string' ? WIRE_TYPES[type] : LENGTH_DELIMITED);
    return [name, { tag, type, repeated: repeated !== undefined }] as const;
  });
  const tags = Object.fromEntries(fields.map(([name, { tag }]) => [name, tag])) as Record<Name, number>;
  return { fields: new Map(fields), tags };
}

/** The tag of a repeated number whose values come in one run. */
export const packed = (tag: number) => (tag & ~7) | LENGTH_DELIMITED;
