import { attributeText, type AttributePair } from '../input';
import { hashText } from '@/lib/platform/storage/bloom';

/** An attribute, made ready for storing once for all the lines that have it. */
export interface Pair {
  key: string;
  value: unknown;
  /** The key and the value as they are written. */
  label: string;
  json: string;
  hash: number;
}

/** Makes the pairs of one key, whose own part is worked out once. */
export function pairMaker(key: string): (value: unknown) => Pair {
  const [label, seed] = [`\t${JSON.stringify(key)}:`, hashText(key)];
  return (value) => ({
    key,
    value,
    label,
    json: JSON.stringify(value ?? null),
    hash: hashText(attributeText(value), seed),
  });
}

export const pairOf = (key: string, value: unknown) => pairMaker(key)(value);

export const pairsOf = (attributes: Record<string, unknown>) =>
  Object.entries(attributes).map(([key, value]) => pairOf(key, value));

/** JSON with a tab around each pair. JSON holds no other tab, so pairs are found unparsed. */
export function writePairs(pairs: Pair[]): string {
  let text = '{';
  for (let i = 0; i < pairs.length; i++) text += (i > 0 ? '\t,' : '') + pairs[i]!.label + pairs[i]!.json;
  return `${text}\t}`;
}

export const readPairs = (pairs: string) => JSON.parse(pairs) as Record<string, unknown>;

/** The ways in which a pair may be written: its value as a string, or as the JSON that it spells. */
export function spellingsOf([key, value]: AttributePair): string[] {
  const spellings = [JSON.stringify(value)];
  if (value === '') spellings.push('null');
  else if (/^[-\dtf[{][^\t]*$/.test(value)) spellings.push(value);
  return spellings.map((spelling) => `\t${JSON.stringify(key)}:${spelling}\t`);
}
