export type StatusRange = [lowest: number, highest: number];

/** Reads `200`, `2xx`, `20x`, `200-299` and lists of those. Null when it is none of them. */
export function parseStatusPattern(pattern: string | number): StatusRange[] | null {
  const items = String(pattern)
    .toLowerCase()
    .replace(/\s*(-|–|\.\.)\s*/g, '-')
    .split(/(?:[\s,;|]|or)+/)
    .filter(Boolean);
  const ranges: StatusRange[] = [];
  for (const item of items) {
    const [, from, to = from] = /^([1-9](?:\d\d|\dx|xx))(?:-([1-9](?:\d\d|\dx|xx)))?$/.exec(item) ?? [];
    if (!from || !to) return null;
    const range: StatusRange = [Number(from.replaceAll('x', '0')), Number(to.replaceAll('x', '9'))];
    if (range[0] > range[1]) return null;
    ranges.push(range);
  }
  return ranges.length > 0 ? ranges : null;
}
