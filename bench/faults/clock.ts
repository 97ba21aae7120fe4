import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { HOUR, SECOND } from '@/lib/platform/duration';
import { createFolder } from '@/test/support/process';
import { judgeOutages, playOutage, untilHeard } from './outages';
import { PING_TOKEN, withRig, type Rig } from './rig';
import { broken } from './until';
import { serviceOf } from './world';

/** Loaded into web and the worker, whose wall clock then follows the offset in a file. */
const SHIFTED_CLOCK = `import { readFileSync } from 'node:fs';
let offset = 0;
setInterval(() => (offset = Number(readFileSync(new URL('offset', import.meta.url), 'utf8'))), 50).unref();
const now = (read => () => read() + offset)(Date.now);
globalThis.Date = new Proxy(Object.assign(Date, { now }), {
  construct: (date, given, target) => Reflect.construct(date, given.length ? given : [now()], target),
});`;

const SERVICES = [0, 1, 2, 3].map(serviceOf);

/** One outage spans the step, with its first message still waiting, and another follows it. */
async function acrossStep({ world }: Rig, [spanning, following]: string[], step: () => void) {
  const began = performance.now();
  world.hanging.add('ops');
  const first = playOutage(world, spanning!);
  await pause(5 * SECOND);
  step();
  world.hanging.clear();
  await pause(SECOND / 2);
  const [across, after] = await Promise.all([first, playOutage(world, following!)]);
  const gapMs = world.longestGapMs(began);
  console.log(`  a new outage was told after ${after.openedMs} ms; runs were at most ${gapMs} ms apart`);
  return broken({
    'a waiting message goes out': across.openedMs < 30 * SECOND,
    'a new outage is told within 10 s': after.openedMs < 10 * SECOND,
    'checks stay on time': gapMs < 2 * SECOND,
  });
}

/** Steps the clock of web and the worker an hour ahead, then two hours back. PostgreSQL's stays. */
export async function stepClock(): Promise<string[]> {
  const folder = createFolder();
  const at = (name: string) => join(folder.path, name);
  function setOffset(ms: number) {
    writeFileSync(at('next'), String(ms));
    renameSync(at('next'), at('offset'));
  }
  setOffset(0);
  writeFileSync(at('clock.mjs'), SHIFTED_CLOCK);
  const env = { NODE_OPTIONS: `--import=${pathToFileURL(at('clock.mjs')).href}` };
  return withRig({ checks: SERVICES.length, env }, async (rig) => {
    console.log('an hour ahead');
    const ahead = await acrossStep(rig, SERVICES, () => setOffset(HOUR));
    await rig.request(`/ping/${PING_TOKEN}`);
    console.log('two hours back');
    const back = await acrossStep(rig, SERVICES.slice(2), () => setOffset(-HOUR));
    await rig.request(`/ping/${PING_TOKEN}/fail`);
    await untilHeard(rig.world, 'job', 'opened');
    await rig.request(`/ping/${PING_TOKEN}`);
    await untilHeard(rig.world, 'job', 'resolved');
    return [...ahead, ...back, ...(await judgeOutages(rig, [...SERVICES, 'job']))];
  }).finally(folder.remove);
}
