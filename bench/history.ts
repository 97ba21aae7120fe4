import { measureCpu } from './history/cpu';
import { measureDisk } from './history/disk';
import { measureReads } from './history/reads';

const PARTS = { disk: measureDisk, reads: measureReads, cpu: measureCpu };

/** What the history of checks costs, on a set clock. Name parts after `history` to run only those. */
export default async function benchHistory(): Promise<void> {
  const named = Object.entries(PARTS).filter(([name]) => process.argv.includes(name));
  for (const [, measure] of named.length > 0 ? named : Object.entries(PARTS)) await measure();
}
