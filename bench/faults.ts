import { parseArgs } from 'node:util';
import { hangChannel } from './faults/channel';
import { stepClock } from './faults/clock';
import { fillDisk } from './faults/disk';
import { killAtRandom } from './faults/kills';
import { overload } from './faults/overload';

/** The built product under each fault. Every part resolves to the promises that were broken. */
export default async function benchFaults(): Promise<void> {
  const { values, positionals } = parseArgs({
    args: process.argv.slice(3),
    allowPositionals: true,
    options: { kills: { type: 'string', default: '100' }, seed: { type: 'string', default: '1' } },
  });
  const [kills, seed] = [Number(values.kills), Number(values.seed)];
  const parts: Record<string, () => Promise<string[]>> = {
    kills: () => killAtRandom({ kills, seed, say: console.log }),
    disk: fillDisk,
    clock: stepClock,
    channel: hangChannel,
    overload,
  };
  if (positionals.some((name) => !parts[name]) || !(kills >= 1) || !Number.isInteger(seed)) {
    console.error(`usage: npm run bench -- faults [${Object.keys(parts).join('|')}] [--kills N] [--seed S]`);
    return void (process.exitCode = 2);
  }
  for (const name of positionals.length > 0 ? positionals : Object.keys(parts)) {
    console.log(`\n${name}`);
    const broken = await parts[name]!();
    console.log(broken.length > 0 ? broken.map((line) => `FAILED: ${line}`).join('\n') : 'passed');
    if (broken.length > 0) process.exitCode = 1;
  }
}
