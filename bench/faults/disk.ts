import { execFileSync } from 'node:child_process';
import { appendFileSync, rmSync, statfsSync } from 'node:fs';
import { join } from 'node:path';
import { createFolder } from '@/test/support/process';
import { whileIngesting } from './ingestion';
import { judgeOutages, untilHeard } from './outages';
import { withRig, type Rig } from './rig';
import { broken, until } from './until';
import { serviceOf } from './world';

const SIZE = 256 * 2 ** 20;
const SERVICE = serviceOf(0);

function fillUntil(ballast: string, freeBytes: number): void {
  const { bavail, bsize } = statfsSync(join(ballast, '..'));
  try {
    appendFileSync(ballast, Buffer.alloc(Math.max(0, bavail * bsize - freeBytes)));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error;
  }
}

async function runOut({ world, sql }: Rig, ballast: string): Promise<string[]> {
  const untilTold = (event: string, about = /^/) =>
    until(() =>
      world.messages().some((each) => each.event === event && about.test(each.incident?.title ?? '')),
    );
  fillUntil(ballast, SIZE / 20);
  const warnedMs = await untilTold('incident.opened', /disk/);
  console.log(`at 95% full, the alert arrived after ${warnedMs} ms`);

  const filling = setInterval(() => fillUntil(ballast, 0), 20);
  // What is left of the current WAL file would last for minutes.
  await until(() => sql`select pg_switch_wal()`.then(() => false, Boolean));
  world.failing.add(SERVICE);
  const alarmedMs = await untilTold('kogut.unhealthy');
  world.failing.clear();
  const runs = world.runs.get(SERVICE)!.length;
  await until(() => world.runs.get(SERVICE)!.length > runs + 1);
  clearInterval(filling);
  console.log(`at 100%, kogut.unhealthy arrived after ${alarmedMs} ms`);

  rmSync(ballast);
  const recoveredMs = await untilTold('kogut.healthy');
  console.log(`with room again, kogut.healthy arrived after ${recoveredMs} ms`);
  await untilHeard(world, SERVICE, 'resolved');
  return broken({
    'an alert comes before the disk is full': warnedMs < Infinity,
    'the channel hears of a full disk': alarmedMs < Infinity,
    'kogut recovers by itself': recoveredMs < Infinity,
    'the alert on the disk ends': (await untilTold('incident.resolved', /disk/)) < Infinity,
  });
}

/** The database lives on a small tmpfs, which fills up and is freed again. An outage begins and ends meanwhile. */
export async function fillDisk(): Promise<string[]> {
  if (process.getuid?.() !== 0) return ['this part mounts a tmpfs, so it needs root on Linux'];
  const { path: data, remove } = createFolder();
  execFileSync('mount', ['-t', 'tmpfs', '-o', `size=${SIZE},mode=755`, 'tmpfs', data]);
  return withRig({ checks: 1, data }, async (rig) => [
    ...(await whileIngesting(rig, () => runOut(rig, join(data, 'ballast')))),
    ...(await judgeOutages(rig, [SERVICE])),
  ]).finally(() => {
    execFileSync('umount', ['--lazy', data]);
    remove();
  });
}
