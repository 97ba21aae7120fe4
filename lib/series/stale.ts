/** The two words of the NaN with which Prometheus ends a series. `wordsOf` gives the words of values. */
const [LOW, HIGH] = [2, 0x7ff00000];

export const isStale = (words: Uint32Array, index: number) =>
  words[2 * index] === LOW && words[2 * index + 1] === HIGH;

export function markStale(words: Uint32Array, index: number): void {
  words[2 * index] = LOW;
  words[2 * index + 1] = HIGH;
}
