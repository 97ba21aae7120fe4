import type { Workload } from '@/lib/hosts/frames/fields';
import type { Collector, Machine } from '../collector';
import { openCgroups } from './cgroups';
import { Container } from './container';
import { lastingName } from './container-names';
import { withDeadline } from './deadline';
import { askEngine, type ContainerSummary } from './engine';
import { type KnownContainer, networkOf, rememberContainers } from './known-containers';
import { withinLimit } from './meter';
import { explainSocketFailure, findSockets } from './sockets';

const REQUESTS_AT_ONCE = 8;
const NEVER_STARTED = ['created', 'configured', 'initialized'];
/** Both engines count in hours until two days have passed. */
const LONG_STOPPED = /^Exited .*(days|weeks|months|years) ago/;

/** What the containers that had a name before add to the counts of the one that has it now. */
type Crashes = Map<string, { restarts: number; oomKills: number }>;

export function containerCollector(machine: Machine): Collector {
  const cgroups = openCgroups(machine.root);
  const crashes: Crashes = new Map();
  const counted = new WeakSet<Container>();
  let followed = new Map<string, Container>();

  async function readEngine(socket: string, signal: AbortSignal): Promise<Container[]> {
    const listed = await askEngine<ContainerSummary[]>(socket, '/containers/json?all=1', signal);
    const containers = listed
      .filter(
        ({ State, Status = '' }) => State && !NEVER_STARTED.includes(State) && !LONG_STOPPED.test(Status),
      )
      .map((summary) =>
        Object.assign(followed.get(summary.Id) ?? new Container(socket, summary, cgroups), { summary }),
      );
    const waiting = containers.values();
    const lane = async () => {
      for (const container of waiting) await container.read(signal);
    };
    await Promise.all(Array.from({ length: REQUESTS_AT_ONCE }, lane));
    return containers;
  }

  function countCrashedTasks(): void {
    const names = new Set<string>();
    for (const container of followed.values()) {
      const name = lastingName(container.summary);
      names.add(name);
      if (!container.isCrashedTask || counted.has(container)) continue;
      counted.add(container);
      const { restarts = 0, oomKills = 0 } = crashes.get(name) ?? {};
      crashes.set(name, { restarts: restarts + 1, oomKills: oomKills + (container.reading?.oomKills ?? 0) });
    }
    for (const name of crashes.keys()) if (!names.has(name)) crashes.delete(name);
  }

  return {
    name: 'containers',
    collect: (beat) =>
      withDeadline(beat, async (signal) => {
        const sockets = findSockets(machine.sockets);
        const failures: { source: string; message: string }[] = [];
        const found = await Promise.all(
          sockets.map((socket) =>
            readEngine(socket, signal).catch((error: unknown) => {
              failures.push({ source: 'containers', message: explainSocketFailure(socket, error) });
              const earlier = [...followed.values()].filter((container) => container.socket === socket);
              for (const container of earlier) container.readWithoutEngine();
              return earlier;
            }),
          ),
        );
        followed = new Map(found.flat().map((container) => [container.summary.Id, container]));
        countCrashedTasks();
        const { workloads, running } = nameContainers([...followed.values()], crashes);
        rememberContainers(machine, running);
        if (failures.length === sockets.length) return { containers: null, problems: failures };
        const { kept, problems } = withinLimit('containers', workloads);
        return { containers: kept, problems: [...failures, ...problems] };
      }),
  };
}

/**
 * Of those that share a lasting name, the oldest living one has it and other living ones are numbered.
 * When none lives, the newest has it.
 */
function nameContainers(containers: Container[], crashes: Crashes) {
  const byAge = containers.sort(
    ({ summary: a }, { summary: b }) => a.Created - b.Created || (a.Id < b.Id ? -1 : 1),
  );
  const living = byAge.filter(({ isAlive }) => isAlive);
  const stopped = byAge.filter((container) => !container.isAlive && container.isWorthReporting).reverse();
  const workloads = new Map<string, Workload>();
  const running: KnownContainer[] = [];
  for (const container of [...living, ...stopped]) {
    const { reading, summary, socket, pid } = container;
    if (!reading || (!container.isAlive && workloads.has(reading.name))) continue;
    let name = reading.name;
    for (let copy = 2; workloads.has(name); copy++) name = `${reading.name}~${copy}`;
    const earlier = crashes.get(name);
    const ownKills = container.isCrashedTask ? 0 : (reading.oomKills ?? 0);
    workloads.set(name, {
      ...reading,
      name,
      ...(earlier && { restarts: earlier.restarts, oomKills: earlier.oomKills + ownKills }),
    });
    if (container.hasProcesses) {
      running.push({ id: summary.Id, name, socket, image: reading.image, pid, ...networkOf(summary) });
    }
  }
  return { workloads: [...workloads.values()], running };
}
