import { setTimeout as pause } from 'node:timers/promises';
import { SECOND } from '@/lib/platform/duration';
import type { Rig } from './rig';
import { everyStream, type Sending, type Stream } from './streams';
import { until } from './until';

const EVERY_MS = 100;

/** The answer's status, or 0 without one. */
async function send(url: string, { path, headers, body }: Sending): Promise<number> {
  try {
    const signal = AbortSignal.timeout(40 * SECOND);
    const response = await fetch(url + path, { method: 'POST', headers, body: body as BodyInit, signal });
    await response.arrayBuffer();
    return response.status;
  } catch {
    return 0;
  }
}

async function keepSending(url: string, stream: Stream, signal: AbortSignal) {
  const acknowledged: number[] = [];
  const wrongAnswers = new Set<number>();
  let refused = 0;
  for (let number = 1; !signal.aborted; number++) {
    const item = stream.item(number);
    let isTaken;
    do {
      const status = await send(url, item);
      isTaken = status >= 200 && status < 300;
      if (isTaken) acknowledged.push(number);
      else refused++;
      if (!isTaken && status !== 0 && status !== 503) wrongAnswers.add(status);
      await pause(stream.everyMs ?? EVERY_MS);
    } while (!isTaken && !stream.isSentOnce && !signal.aborted);
  }
  return { stream, acknowledged, refused, wrongAnswers };
}

async function audit({
  stream,
  acknowledged,
  refused,
  wrongAnswers,
}: Awaited<ReturnType<typeof keepSending>>) {
  let [lost, doubled] = [acknowledged, 0];
  let failure = '';
  // Pings reach their history through the worker.
  await until(async () => {
    const stored = await stream.stored().catch((error: Error) => ((failure = error.message), []));
    const distinct = new Set(stored);
    [lost, doubled] = [acknowledged.filter((number) => !distinct.has(number)), stored.length - distinct.size];
    return lost.length === 0;
  }, 20 * SECOND);
  const faults = [
    acknowledged.length === 0 && 'none was acknowledged',
    lost.length > 0 && `${lost.length} lost, from number ${lost[0]} ${failure}`,
    doubled > 0 && `${doubled} stored twice`,
    wrongAnswers.size > 0 && `answered with ${[...wrongAnswers].join(', ')}`,
  ];
  return {
    line: `${stream.name}: ${acknowledged.length} acknowledged, ${lost.length} lost, ${doubled} doubled, ${refused} tries failed`,
    faults: faults.flatMap((fault) => (fault ? `${stream.name}: ${fault}` : [])),
  };
}

/** Sends every kind of data during `work`, then reads it all back. Resolves to its faults and those of `work`. */
export async function whileIngesting(
  rig: Rig,
  work: () => Promise<string[]>,
  say: (line: string) => void = console.log,
): Promise<string[]> {
  const stopping = new AbortController();
  const sending = (await everyStream(rig)).map((stream) => keepSending(rig.url, stream, stopping.signal));
  const faults = await work().finally(() => stopping.abort());
  const audits = await Promise.all((await Promise.all(sending)).map(audit));
  for (const { line } of audits) say(line);
  return [...faults, ...audits.flatMap((each) => each.faults)];
}
