import type { Fragment, Sql } from 'postgres';

/** At this share of set bits, a key that is absent passes about once in twenty times. */
const MOST_FILL = 0.36;
const KEYS_PER_WORD = 4;
/** A whole value is entered under several keys, since no neighbour helps to rule it out. */
const KEYS_PER_VALUE = 2;
const MOST_PROBES = 96;

function mix(key: number): number {
  let mixed = Math.imul(key ^ (key >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return mixed ^ (mixed >>> 16);
}

/** A key's three bits lie in one word, so that SQL reads four bytes for it. */
function maskOf(mixed: number): number {
  const bits = Math.imul(mixed, 0x9e3779b1);
  return (1 << (bits >>> 27)) | (1 << (bits >>> 22)) | (1 << (bits >>> 17));
}

export function hashText(text: string, seed = 0x811c9dc5): number {
  let hash = seed;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return mix(hash);
}

/** Every run of four bytes is a key, so any part of a text can be looked for. */
export function textKeys(text: string): Int32Array {
  const bytes = Buffer.from(text);
  const keys = new Int32Array(Math.max(0, bytes.length - 3));
  for (let i = 0, run = 0; i < bytes.length; i++) {
    run = (run << 8) | bytes[i]!;
    if (i >= 3) keys[i - 3] = run;
  }
  return keys;
}

export const hashValue = (name: string, value: string) => hashText(value, hashText(name));

export const valueKeys = (hash: number) => Array.from({ length: KEYS_PER_VALUE }, (_, i) => hash ^ i);

function countBits(word: number): number {
  let sum = word - ((word >>> 1) & 0x55555555);
  sum = (sum & 0x33333333) + ((sum >>> 2) & 0x33333333);
  return Math.imul((sum + (sum >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export class Bloom {
  private readonly words: Int32Array;

  constructor(values: number, textBytes: number) {
    const mostKeys = values * KEYS_PER_VALUE + textBytes;
    this.words = new Int32Array(2 ** Math.ceil(Math.log2(1 + mostKeys / KEYS_PER_WORD)));
  }

  private add(key: number): void {
    const mixed = mix(key);
    this.words[mixed & (this.words.length - 1)]! |= maskOf(mixed);
  }

  addValue(hash: number): void {
    for (let i = 0; i < KEYS_PER_VALUE; i++) this.add(hash ^ i);
  }

  addText(text: string): void {
    const keys = textKeys(text);
    for (let i = 0; i < keys.length; i++) this.add(keys[i]!);
  }

  /** Keys repeat, so the filter is halved for as long as it stays sparse. */
  toBytes(): Buffer {
    let { words } = this;
    for (let half = words.length >> 1; half > 0; half >>= 1) {
      const folded = new Int32Array(half);
      let bits = 0;
      for (let i = 0; i < half; i++) bits += countBits((folded[i] = words[i]! | words[i + half]!));
      if (bits > MOST_FILL * 32 * half) break;
      words = folded;
    }
    return Buffer.from(words.buffer).swap32();
  }
}

const holds = (sql: Sql, bytes: Fragment, place: Fragment, mask: Fragment) => sql`
  (('x' || encode(substring(${bytes} from (${place} & (length(${bytes}) / 4 - 1)) * 4 + 1 for 4), 'hex'))::bit(32)::int
    & ${mask}) = ${mask}`;

/** Whether the column `bloom` may hold all the keys. The first is read as a slice, and often spares the rest. */
export function mayHold(sql: Sql, keys: number[]): Fragment {
  const every = Math.ceil(keys.length / MOST_PROBES);
  const [first, ...rest] = keys.filter((_, i) => i % every === 0).map(mix);
  if (first === undefined) return sql`true`;
  const holdsFirst = holds(sql, sql`bloom`, sql`${first}::int`, sql`${maskOf(first)}::int`);
  if (rest.length === 0) return holdsFirst;
  return sql`
    case when ${holdsFirst} then not exists (
      select from (select bloom || ''::bytea as whole offset 0) as fetched,
        unnest(${rest}::int[], ${rest.map(maskOf)}::int[]) as probe (place, mask)
      where not ${holds(sql, sql`whole`, sql`place`, sql`mask`)}
    ) else false end`;
}
