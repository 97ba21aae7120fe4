import { fold } from './shape-fold';
import { headOf } from './shape-message';

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));
const hexOf = (word: number) =>
  HEX[word >>> 24]! + HEX[(word >>> 16) & 255]! + HEX[(word >>> 8) & 255]! + HEX[word & 255]!;

/** 16 hex digits, from two multiplicative hashes. */
export function idOf(template: string): string {
  let [high, low] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < template.length; at++) {
    const code = template.charCodeAt(at);
    high = Math.imul(high ^ code, 0x01000193);
    low = Math.imul(low ^ code, 0x85ebca6b);
    low ^= low >>> 15;
  }
  return hexOf(high) + hexOf(low);
}

/** What an entry shares with others of its kind. */
export const templateOf = (body: string) => fold(headOf(body));
