import { setTimeout as delay } from 'node:timers/promises';
import { machineCollectors } from '@/agent/machine/collectors';
import { DEFAULT_PROJECT_ID } from '@/lib/access/contracts';
import { requireHost } from '@/lib/hosts/find';
import type { Sample } from '@/lib/hosts/frames/fields';
import { historyPart } from '@/lib/hosts/samples/history';
import { MINUTE, SECOND } from '@/lib/platform/duration';
import type { TimeRange } from '@/lib/platform/range';
import { write } from '@/lib/platform/storage/writer';
import { HOST } from '../plan';
import { around } from '../shop/kit';
import { momentsBefore } from './past';
import { randomFrom } from './random';

/** Rates need two readings. A source that fails has no history, as it will have no live figures. */
export async function sampleMachine(): Promise<Sample> {
  const collectors = machineCollectors({ root: '/', sockets: [] });
  const read = () =>
    Promise.allSettled(collectors.map(async (one) => one.collect(AbortSignal.timeout(SECOND))));
  await read();
  await delay(SECOND / 4);
  const parts = (await read()).map((part) => (part.status === 'fulfilled' ? part.value : {}));
  return Object.assign({}, ...parts) as Sample;
}

function vary(sample: Sample, random: () => number): Sample {
  const near = (value: number | null, least: number) => Math.max(value ?? 0, least) * (0.7 + 0.6 * random());
  // One busy moment must not become weeks of overload.
  const busy = near(Math.min(sample.cpu?.busy ?? 0, 50), 4);
  const { memory, load, io, network } = sample;
  return {
    ...sample,
    cpu: sample.cpu && { busy, user: 0.75 * busy, system: 0.25 * busy, iowait: 0, steal: 0 },
    load: load && [near(load[0], 0.1), near(load[1], 0.1), load[2]],
    memory: memory && { ...memory, used: memory.used * (0.98 + 0.04 * random()) },
    io: io?.map((disk) => ({ ...disk, read: 0, written: around(60_000, random), busy: around(0.5, random) })),
    network: network?.map((link) => ({
      ...link,
      received: near(link.received, 200),
      sent: near(link.sent, 200),
    })),
  };
}

/** History that stays around this machine's present figures. */
export async function generateHost({ from, to }: TimeRange, sample: Sample, name = HOST): Promise<void> {
  const random = randomFrom(3);
  const host = await requireHost([DEFAULT_PROJECT_ID], name);
  const timed = momentsBefore(to, to - from, 30 * MINUTE).map((ts) => ({ ts, sample: vary(sample, random) }));
  await write([await historyPart(host, timed)]);
}
