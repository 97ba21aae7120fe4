import type { Budget } from '../source';

const SORTED_AT_ONCE = 2048;

/** A stable sort that lets other work run. */
export async function sortWithPauses<Item>(
  items: Item[],
  compare: (a: Item, b: Item) => number,
  budget: Budget,
): Promise<Item[]> {
  await budget.pause();
  if (items.length <= SORTED_AT_ONCE) return items.sort(compare);
  const middle = items.length >> 1;
  const first = await sortWithPauses(items.slice(0, middle), compare, budget);
  const second = await sortWithPauses(items.slice(middle), compare, budget);
  for (let a = 0, b = 0; a + b < items.length;) {
    const takesFirst = b === second.length || (a < first.length && compare(first[a]!, second[b]!) <= 0);
    items[a + b] = takesFirst ? first[a++]! : second[b++]!;
    if ((a + b) % SORTED_AT_ONCE === 0) await budget.pause();
  }
  return items;
}

/** Orders lines by their first step: upwards for 1, downwards for -1, and NaN last either way. */
export function byFirstValue(direction: 1 | -1) {
  return ({ values: a }: { values: Float64Array }, { values: b }: { values: Float64Array }) =>
    direction * (a[0]! - b[0]!) || Number(Number.isNaN(a[0])) - Number(Number.isNaN(b[0]));
}
