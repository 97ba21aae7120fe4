import { attributeText, type AttributePair } from '../input';
import { forEachValueKey } from './bloom';

/** Attributes as JSON with a tab around each pair. JSON holds no other tab, so pairs are found unparsed. */
export function writePairs(attributes: Record<string, unknown>, visit: (key: number) => void): string {
  let pairs = '';
  for (const key in attributes) {
    const value = attributes[key] ?? null;
    pairs += `${pairs && ','}\t${JSON.stringify(key)}:${JSON.stringify(value)}\t`;
    forEachValueKey(key, attributeText(value), visit);
  }
  return `{${pairs}}`;
}

export const readPairs = (pairs: string) => JSON.parse(pairs) as Record<string, unknown>;

/** The ways in which a pair may be written: its value as a string, or as the JSON that it spells. */
export function spellingsOf([key, value]: AttributePair): string[] {
  const spellings = [JSON.stringify(value)];
  if (value === '') spellings.push('null');
  else if (/^[-\dtf[{][^\t]*$/.test(value)) spellings.push(value);
  return spellings.map((spelling) => `\t${JSON.stringify(key)}:${spelling}\t`);
}
