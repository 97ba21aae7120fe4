/** Park and Miller's generator: the same seed gives the same history. */
export function randomFrom(seed: number): () => number {
  let state = ((seed * 7919) % 2_147_483_646) + 1;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/** One of the items, the n-th about 1/n as often as the first. */
export function zipf<T>(items: readonly T[], random: () => number): T {
  return items[Math.floor((items.length + 1) ** random()) - 1]!;
}
