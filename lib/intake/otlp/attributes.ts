import { Problem } from '@/lib/platform/http/problem';
import { defineMessage, type Message } from './message';
import type { Wire } from './wire';

const MOST_NESTING = 32;

/** Bytes are in base64, and an integer too large for a double is in decimal digits. */
export type Value = string | number | boolean | null | Value[] | { [key: string]: Value };
export type Attributes = Map<string, Value>;

const ANY_VALUE = defineMessage({
  stringValue: [1, 'string'],
  boolValue: [2, 'bool'],
  intValue: [3, 'int64'],
  doubleValue: [4, 'double'],
  arrayValue: [5, (): Message => VALUES],
  kvlistValue: [6, (): Message => KEY_VALUES],
  bytesValue: [7, 'bytes'],
});
export const KEY_VALUE = defineMessage({ key: [1, 'string'], value: [2, () => ANY_VALUE] });
const VALUES = defineMessage({ values: [1, () => ANY_VALUE, 'repeated'] });
const KEY_VALUES = defineMessage({ values: [1, () => KEY_VALUE, 'repeated'] });

export const valueField = (number: number) => [number, () => ANY_VALUE] as const;
export const attributesField = (number: number) => [number, () => KEY_VALUE, 'repeated'] as const;

function readInteger(wire: Wire): Value {
  const { low, high } = wire.int64();
  const number = (low >>> 0) + high * 2 ** 32;
  return Number.isSafeInteger(number) ? number : String((BigInt(high) << 32n) + BigInt(low >>> 0));
}

function readList(wire: Wire, depth: number): Value[] {
  const values: Value[] = [];
  for (const end = wire.enter(); wire.within(end);) {
    const tag = wire.tag();
    if (tag === VALUES.tags.values) values.push(readValue(wire, depth));
    else wire.pass(tag);
  }
  return values;
}

export function readValue(wire: Wire, depth: number): Value {
  if (depth > MOST_NESTING) throw new Problem(400, `an attribute may be nested at most ${MOST_NESTING} deep`);
  const { tags } = ANY_VALUE;
  let value: Value = null;
  for (const end = wire.enter(); wire.within(end);) {
    const tag = wire.tag();
    if (tag === tags.stringValue) value = wire.string();
    else if (tag === tags.intValue) value = readInteger(wire);
    else if (tag === tags.boolValue) value = wire.bool();
    else if (tag === tags.doubleValue) value = wire.double();
    else if (tag === tags.arrayValue) value = readList(wire, depth + 1);
    else if (tag === tags.kvlistValue)
      value = Object.fromEntries(readAttributes(wire, wire.enter(), KEY_VALUES.tags.values, depth + 1));
    else if (tag === tags.bytesValue) value = Buffer.from(wire.bytes()).toString('base64');
    else wire.pass(tag);
  }
  return value;
}

export function readAttribute(wire: Wire, depth = 0): [key: string, value: Value] {
  let key = '';
  let value: Value = null;
  for (const end = wire.enter(); wire.within(end);) {
    const tag = wire.tag();
    if (tag === KEY_VALUE.tags.key) key = wire.string();
    else if (tag === KEY_VALUE.tags.value) value = readValue(wire, depth);
    else wire.pass(tag);
  }
  return [key, value];
}

/** The attributes among the fields from here to `end`. */
export function readAttributes(wire: Wire, end: number, attributeTag: number, depth = 0): Attributes {
  const attributes: Attributes = new Map();
  while (wire.within(end)) {
    const tag = wire.tag();
    if (tag === attributeTag) attributes.set(...readAttribute(wire, depth));
    else wire.pass(tag);
  }
  return attributes;
}

/** Lists and maps become JSON, and a missing value the empty text. */
export function textOf(value: Value | undefined): string {
  if (value === undefined || value === null) return '';
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}
