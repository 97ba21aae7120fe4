import type { Sql } from 'postgres';
import { Bloom, hashText, hashValue, mayHold, valueKeys } from '@/lib/platform/storage/bloom';
import { searchText } from './details';
import type { Attribute } from './new-span';

/** A short value, such as `true` or `500`, says little without its key. */
const SHORT = 6;

export function encodeValueFilter(attributes: Attribute[]): Buffer {
  const hashes: number[] = [];
  for (const { key, value } of attributes) {
    const text = searchText(value);
    hashes.push(hashText(text));
    if (text.length <= SHORT) hashes.push(hashValue(key, text));
  }
  const bloom = new Bloom(hashes.length, 0);
  for (const hash of hashes) bloom.addValue(hash);
  return bloom.toBytes();
}

export function mayHaveValue(sql: Sql, key: string | null, text: string) {
  return mayHold(
    sql,
    valueKeys(key !== null && text.length <= SHORT ? hashValue(key, text) : hashText(text)),
  );
}
