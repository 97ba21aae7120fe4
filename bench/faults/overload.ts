import { Agent, request } from 'node:http';
import { setTimeout as pause } from 'node:timers/promises';
import { SECOND } from '@/lib/platform/duration';
import { readUsage } from '../checks/usage';
import { judgeOutages, playOutage } from './outages';
import { tokenFor, withRig, type Rig } from './rig';
import { jsonTo, logsExport } from './streams';
import { broken, until } from './until';
import { serviceOf } from './world';

/** The batch of an OpenTelemetry Collector. */
const LINES = 8192;
const MEASURE_MS = 5 * SECOND;
const FLOOD_MS = 20 * SECOND;
const MOST_MEMORY_MIB = 1024;
const SERVICE = serviceOf(0);

/** Posts an export of log lines, and counts the answer by its status; 0 stands for none. */
function logSender({ url }: Rig, token: string) {
  const agent = new Agent({ keepAlive: true });
  const lines = Array.from(
    { length: LINES },
    (_, index) => `order ${index * 7919} of customer ${index % 97} was paid in ${index % 311} ms`,
  );
  const { path, headers, body } = jsonTo('/v1/logs', token, logsExport(lines));
  const cut = body.indexOf(lines[0]!);
  const rest = Buffer.from(body.slice(cut));
  const answers = new Map<number, number>();
  let sent = 0;
  async function post() {
    // A number in its first line keeps each from being taken for a repeat, and the rest needs no copy.
    const head = `${body.slice(0, cut)}${sent++} `;
    const options = {
      agent,
      signal: AbortSignal.timeout(30 * SECOND),
      method: 'POST',
      headers: { ...headers, 'content-length': head.length + rest.length },
    };
    const status = await new Promise<number>((resolve) => {
      const call = request(url + path, options, (response) => resolve(response.resume().statusCode!));
      call.on('error', () => resolve(0)).write(head);
      call.end(rest);
    });
    answers.set(status, (answers.get(status) ?? 0) + 1);
  }
  return { post, answers, stop: () => agent.destroy() };
}

/** Requests a second, from a few senders that each wait for their answer. */
async function sustainableRate(post: () => Promise<void>): Promise<number> {
  const began = performance.now();
  let count = 0;
  async function keepPosting() {
    for (; performance.now() - began < MEASURE_MS; count++) await post();
  }
  await Promise.all(Array.from({ length: 4 }, keepPosting));
  return (count * SECOND) / (performance.now() - began);
}

/** Sends at a fixed rate, whatever the answers. */
async function sendAt(perSecond: number, post: () => Promise<void>): Promise<void> {
  const began = performance.now();
  const posts = [];
  for (let elapsed = 0; elapsed < FLOOD_MS; elapsed = performance.now() - began) {
    while (posts.length < (elapsed * perSecond) / SECOND) posts.push(post());
    await pause(10);
  }
  await Promise.all(posts);
}

/** Ten times the log lines that kogut can store, with an outage in the middle. */
export function overload(): Promise<string[]> {
  return withRig({ checks: 20 }, async (rig) => {
    const { world, web, api } = rig;
    const { post, answers, stop } = logSender(rig, await tokenFor(rig, 'agent'));
    // The first round only warms up.
    await sustainableRate(post);
    const rate = await sustainableRate(post);
    console.log(`sustainable: ${Math.round(rate * LINES)} lines a second`);

    const [began, webPid] = [performance.now(), web.pid()];
    let peakMib = 0;
    const watching = setInterval(() => {
      peakMib = Math.max(peakMib, ...readUsage([{ pid: webPid, title: 'web' }]).memoryMib.values());
    }, 250);
    const [outage] = await Promise.all([
      pause(5 * SECOND).then(() => playOutage(world, SERVICE)),
      sendAt(10 * rate, post),
    ]);
    clearInterval(watching);
    stop();
    const gapMs = world.longestGapMs(began);
    const acknowledged = (answers.get(200) ?? 0) * LINES;
    let stored = 0;
    await until(async () => {
      const { series } = await api<{ series: { total: number }[] }>('/api/v1/logs/histogram');
      return (stored = series.reduce((sum, { total }) => sum + total, 0)) >= acknowledged;
    }, 10 * SECOND);

    console.log(`answers by status: ${JSON.stringify(Object.fromEntries(answers))}`);
    console.log(
      `${acknowledged} lines acknowledged, ${stored} stored; web held at most ${Math.round(peakMib)} MiB`,
    );
    console.log(`an outage was told after ${outage.openedMs} ms; runs were at most ${gapMs} ms apart`);
    return [
      ...broken({
        'the excess gets 503s':
          answers.has(503) && [...answers.keys()].every((status) => [200, 503].includes(status)),
        'nothing acknowledged is lost': stored >= acknowledged,
        [`web lives on within ${MOST_MEMORY_MIB} MiB`]: web.pid() === webPid && peakMib < MOST_MEMORY_MIB,
        'an outage is told within 10 s': outage.openedMs < 10 * SECOND,
        'checks stay on time': gapMs < 2 * SECOND,
      }),
      ...(await judgeOutages(rig, [SERVICE])),
    ];
  });
}
