import { setMaxListeners } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { SECOND } from '@/lib/platform/duration';
import { errorMessage } from '@/lib/platform/errors';
import { createTroubleLog } from '../log';
import type { Settings } from '../settings';
import { givenName, lastingName } from '../workloads/container-names';
import { askEngine, openEngine, type ContainerInspection, type ContainerSummary } from '../workloads/engine';
import { findSockets } from '../workloads/sockets';
import { decodeLogStream } from './container-stream';
import { Gatherer } from './gatherer';
import { matcherOf } from './globs';
import type { Shipper } from './shipper';

const KEY = 'container ';
const ANSWER_MS = 5 * SECOND;

interface Followed {
  gatherer: Gatherer;
  trouble: ReturnType<typeof createTroubleLog>;
  reading?: Promise<void>;
  /** Its status when it was last read to the end while stopped. */
  readAs?: string;
}

/** A position is a stamp and how many lines with it were taken, since `since` gives those again. */
async function readLog(
  socket: string,
  container: ContainerSummary,
  gatherer: Gatherer,
  shipper: Shipper,
  signal: AbortSignal,
) {
  const path = `/containers/${container.Id}`;
  const { Config } = await askEngine<ContainerInspection>(
    socket,
    `${path}/json`,
    AbortSignal.timeout(ANSWER_MS),
  );
  const name = lastingName(container);
  const [since = '', taken] = gatherer.position.split(' ');
  let [last, count, isCaughtUp] = ['', 0, false];
  const decoder = decodeLogStream(Config?.Tty ?? false, ({ stamp, body, stream }) => {
    count = stamp === last ? count + 1 : 1;
    last = stamp;
    isCaughtUp ||= stamp > since || (stamp === since && count > Number(taken));
    const at = Number(stamp.slice(0, -6).replace('.', ''));
    if (isCaughtUp) gatherer.take({ name, writer: stream, position: `${stamp} ${count}`, at, body, stream });
  });
  const query = `follow=1&stdout=1&stderr=1&timestamps=1&since=${since}`;
  for await (const bytes of await openEngine(socket, `${path}/logs?${query}`, signal)) {
    decoder.push(bytes as Buffer);
    await shipper.room(signal);
  }
  decoder.end();
}

/** Follows the named containers until `signal` ends it. Stopped ones are read too, for their last words. */
export async function followContainers(
  { logs, sockets, everyMs }: Settings,
  shipper: Shipper,
  signal: AbortSignal,
) {
  const isNamed = matcherOf(logs.containers);
  const followed = new Map<string, Followed>();
  const beginning = `${(shipper.beginning / 1000).toFixed(3)}000000 0`;
  setMaxListeners(0, signal);

  function follow(socket: string, container: ContainerSummary): void {
    const key = KEY + container.Id;
    const one = followed.get(key) ?? {
      gatherer: new Gatherer(
        shipper,
        { key, kind: 'container', rate: logs.rate },
        (shipper.positions[key] ??= beginning),
      ),
      trouble: createTroubleLog(`logs of ${lastingName(container)}`),
    };
    followed.set(key, one);
    const stoppedAs = container.State === 'exited' ? container.Status : undefined;
    if (one.reading || (stoppedAs && stoppedAs === one.readAs)) return;
    one.reading = readLog(socket, container, one.gatherer, shipper, signal)
      .then(() => void (one.readAs = stoppedAs))
      .catch((error: unknown) => void (signal.aborted || one.trouble.failed(errorMessage(error))))
      .finally(() => {
        one.gatherer.flush();
        one.reading = undefined;
      });
  }

  async function followEngine(socket: string): Promise<string[]> {
    const listed = await askEngine<ContainerSummary[]>(
      socket,
      '/containers/json?all=1',
      AbortSignal.timeout(ANSWER_MS),
    );
    const named = listed.filter(
      (container) => isNamed(givenName(container)) || isNamed(lastingName(container)),
    );
    for (const container of named) follow(socket, container);
    return named.map(({ Id }) => KEY + Id);
  }

  function forgetAllBut(keys: Set<string>): void {
    for (const key of Object.keys(shipper.positions)) {
      if (!key.startsWith(KEY) || keys.has(key) || followed.get(key)?.reading) continue;
      followed.delete(key);
      delete shipper.positions[key];
    }
  }

  while (!signal.aborted) {
    // The sampler tells of an engine that does not answer.
    const lists = await Promise.all(
      findSockets(sockets).map((socket) => followEngine(socket).catch(() => null)),
    );
    const keys = lists.flatMap((list) => list ?? []);
    // An engine that is away still has its containers.
    if (keys.length > 0 && !lists.includes(null)) forgetAllBut(new Set(keys));
    await delay(everyMs, undefined, { signal }).catch(() => {});
  }
  await Promise.all([...followed.values()].map(async ({ reading }) => reading));
}
