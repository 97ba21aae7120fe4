const REPEATS = 5;

/** Prints the milliseconds of each address's first read, and the median of those after it. */
export async function timeReads(url: string, headers: Record<string, string>, paths: Record<string, string>) {
  const table: Record<string, { first: number; median: number }> = {};
  for (const [name, path] of Object.entries(paths)) {
    const times: number[] = [];
    while (times.length <= REPEATS) {
      const start = performance.now();
      const response = await fetch(url + path, { headers, redirect: 'error' });
      const body = await response.text();
      if (!response.ok) throw new Error(`${path} answered ${response.status}: ${body.slice(0, 300)}`);
      times.push(Math.round(performance.now() - start));
    }
    table[name] = { first: times.shift()!, median: times.sort((a, b) => a - b)[REPEATS >> 1]! };
  }
  console.table(table);
}
