import type { Sql } from 'postgres';
import { searchText } from './details';
import type { Attribute } from './new-span';

const BLOCK_BYTES = 8;
const TERMS_A_BLOCK = 4;
const SHIFTS = [0, 6, 12, 18, 24];

/** FNV-1a over UTF-16 units. Stored, so it never changes. */
export function hashText(text: string, seed = 0x811c9dc5): number {
  let hash = seed;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash | 0;
}

function mix(hash: number): number {
  const spread = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return (spread ^ (spread >>> 13)) >>> 0;
}

/** A short value, such as `true` or `500`, says little without its key. */
const SHORT = 6;

const termOf = (key: string | null, text: string) =>
  mix(key !== null && text.length <= SHORT ? hashText(text, hashText(key)) : hashText(text));

function setBits(bytes: Buffer, at: number, term: number): void {
  const bits = mix(term + 1);
  for (const shift of SHIFTS) bytes[at + ((bits >>> (shift + 3)) & 7)]! |= 1 << ((bits >>> shift) & 7);
}

/** A Bloom filter that keeps each attribute's bits in one block, so that SQL fetches no more than that. */
export function encodeValueFilter(attributes: Attribute[]): Buffer {
  const terms: number[] = [];
  for (const { key, value } of attributes) {
    const text = searchText(value);
    terms.push(termOf(null, text));
    if (text.length <= SHORT) terms.push(termOf(key, text));
  }
  const blocks = Math.ceil(terms.length / TERMS_A_BLOCK) || 1;
  const filter = Buffer.alloc(blocks * BLOCK_BYTES);
  for (const term of terms) setBits(filter, (term % blocks) * BLOCK_BYTES, term);
  return filter;
}

export function mayHaveValue(sql: Sql, key: string | null, text: string) {
  const term = termOf(key, text);
  const block = Buffer.alloc(BLOCK_BYTES);
  setBits(block, 0, term);
  const mask = () => sql`${String(block.readBigInt64BE())}::text::bigint::bit(64)`;
  const start = sql`(${term}::bigint % (length(bloom) / 8))::int * 8 + 1`;
  return sql`(('x' || encode(substring(bloom from ${start} for 8), 'hex'))::bit(64) & ${mask()}) = ${mask()}`;
}
