import { medianMs } from '../history/reads';

/** Prints the milliseconds of each address's first read, and the median of those after it. */
export async function timeReads(url: string, headers: Record<string, string>, paths: Record<string, string>) {
  const table: Record<string, { first: number; median: number }> = {};
  for (const [name, path] of Object.entries(paths)) {
    const read = async () => {
      const response = await fetch(url + path, { headers, redirect: 'error' });
      const body = await response.text();
      if (!response.ok) throw new Error(`${path} answered ${response.status}: ${body.slice(0, 300)}`);
    };
    const start = performance.now();
    await read();
    table[name] = { first: Math.round(performance.now() - start), median: await medianMs(read) };
  }
  console.table(table);
}
