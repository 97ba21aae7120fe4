import { attributeText, type AttributePair } from '../input';
import { hashValue } from './bloom';

/** An attribute, made ready for storing once for all the lines that have it. */
export interface Pair {
  key: string;
  value: unknown;
  json: string;
  hash: number;
}

export function pairOf(key: string, value: unknown): Pair {
  const json = `${JSON.stringify(key)}:${JSON.stringify(value ?? null)}`;
  return { key, value, json, hash: hashValue(key, attributeText(value)) };
}

export const pairsOf = (attributes: Record<string, unknown>) =>
  Object.entries(attributes).map(([key, value]) => pairOf(key, value));

/** JSON with a tab around each pair. JSON holds no other tab, so pairs are found unparsed. */
export const writePairs = (pairs: Pair[]) => `{\t${pairs.map(({ json }) => json).join('\t,\t')}\t}`;

export const readPairs = (pairs: string) => JSON.parse(pairs) as Record<string, unknown>;

/** The ways in which a pair may be written: its value as a string, or as the JSON that it spells. */
export function spellingsOf([key, value]: AttributePair): string[] {
  const spellings = [JSON.stringify(value)];
  if (value === '') spellings.push('null');
  else if (/^[-\dtf[{][^\t]*$/.test(value)) spellings.push(value);
  return spellings.map((spelling) => `\t${JSON.stringify(key)}:${spelling}\t`);
}
