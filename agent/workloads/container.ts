import type { Workload } from '@/lib/hosts/frames/fields';
import { type Cgroups, type Usage, withoutCache } from './cgroups';
import { isSwarmTask, lastingName } from './container-names';
import {
  askEngine,
  type ContainerInspection,
  type ContainerStats,
  type ContainerSummary,
  countOomEvents,
  EngineRefusal,
} from './engine';
import { Meter } from './meter';

const INSPECT_EVERY_MS = 300_000;
/** For Podman, whose list does not tell health. */
const INSPECT_HEALTH_EVERY_MS = 15_000;
/** A clean end, SIGKILL and SIGTERM. */
const STOP_CODES = [0, 137, 143];

const healthIn = (text = '') =>
  (/\b(unhealthy|healthy|starting)\b/.exec(text)?.[1] ?? null) as Workload['health'];

/** The rest of an inspection, with the container's environment and command, is not kept. */
function detailsOf({ State, RestartCount, Config, HostConfig }: ContainerInspection) {
  return {
    pid: State.Pid,
    startedAt: State.StartedAt,
    exitCode: State.ExitCode,
    killed: State.OOMKilled,
    health: healthIn((State.Health ?? State.Healthcheck)?.Status),
    restarts: RestartCount ?? 0,
    image: Config?.Image,
    memoryLimit: HostConfig?.Memory || null,
  };
}

/** One container, followed from beat to beat. */
export class Container {
  private details: ReturnType<typeof detailsOf> | null = null;
  private inspected = { at: -Infinity, state: '' };
  private cgroup: string | null = null;
  private readonly meter = new Meter();
  private seenAlive = false;
  reading: Workload | null = null;

  constructor(
    readonly socket: string,
    public summary: ContainerSummary,
    private readonly cgroups: Cgroups,
  ) {}

  get pid(): number | null {
    return this.details?.pid || null;
  }

  get hasProcesses(): boolean {
    return ['running', 'paused', 'stopping'].includes(this.summary.State);
  }

  get isAlive(): boolean {
    return this.hasProcesses || this.summary.State === 'restarting';
  }

  /** A job that came and went well between two beats is not worth a series. */
  get isWorthReporting(): boolean {
    return this.seenAlive || Boolean(this.details?.exitCode);
  }

  /** Swarm does not restart a container that crashes: it makes another. */
  get isCrashedTask(): boolean {
    if (this.isAlive || !this.details || !isSwarmTask(this.summary)) return false;
    return this.details.killed || !STOP_CODES.includes(this.details.exitCode);
  }

  /** Leaves `reading` null when the container has gone. Any other failure costs only the figures it touches. */
  async read(signal: AbortSignal): Promise<void> {
    this.seenAlive ||= this.isAlive;
    let usage: Usage | null = null;
    try {
      if (this.needsInspection()) await this.inspect(signal);
    } catch (error) {
      if (error instanceof EngineRefusal && error.status === 404) {
        this.reading = null;
        return;
      }
    }
    if (this.hasProcesses) {
      this.cgroup ??= this.cgroups.ofContainer(this.summary.Id, this.pid ?? 0);
      usage = this.cgroup ? this.cgroups.usage(this.cgroup) : null;
      usage ??= await this.askForStats(signal).catch(() => null);
    }
    this.reading = this.describe(usage);
  }

  /** While the engine is away, the state it last told stands, and the cgroup still has figures. */
  readWithoutEngine(): void {
    if (!this.reading) return;
    this.reading = this.describe(this.hasProcesses && this.cgroup ? this.cgroups.usage(this.cgroup) : null);
  }

  private describe(usage: Usage | null): Workload {
    const { summary, details } = this;
    return {
      name: lastingName(summary),
      state: summary.State === 'stopped' ? 'exited' : summary.State,
      health: summary.State === 'running' ? (healthIn(summary.Status) ?? details?.health ?? null) : null,
      // The list shows a bare digest once the tag has moved to a newer image.
      image: (details?.image || summary.Image)?.replace(/@sha256:.*/, '').slice(0, 300) || null,
      restarts: details?.restarts ?? null,
      exitCode: this.hasProcesses ? null : (details?.exitCode ?? null),
      ...this.meter.read(details?.startedAt ?? '', usage, details?.killed ?? false),
    };
  }

  private needsInspection(): boolean {
    const { State, Status = '' } = this.summary;
    if (State !== this.inspected.state || State === 'restarting') return true;
    // A restart between two beats shows only as a short uptime.
    if (State === 'running' && Status.includes('second')) return true;
    const healthIsUnlisted = State === 'running' && this.details?.health && !healthIn(Status);
    return (
      performance.now() - this.inspected.at >= (healthIsUnlisted ? INSPECT_HEALTH_EVERY_MS : INSPECT_EVERY_MS)
    );
  }

  private async inspect(signal: AbortSignal): Promise<void> {
    const [before, { Id, State }] = [this.details, this.summary];
    const details = detailsOf(
      await askEngine<ContainerInspection>(this.socket, `/containers/${Id}/json`, signal),
    );
    if (before && before.startedAt !== details.startedAt) {
      this.cgroup = null;
      if (details.restarts > 0) {
        const kills = countOomEvents(this.socket, Id, before.startedAt, details.startedAt, signal);
        this.meter.noteKills(await kills.catch(() => 0));
      }
    }
    this.details = details;
    this.inspected = { at: performance.now(), state: State };
  }

  private async askForStats(signal: AbortSignal): Promise<Usage> {
    const path = `/containers/${this.summary.Id}/stats?stream=false&one-shot=true`;
    const { cpu_stats: cpu, memory_stats: memory } = await askEngine<ContainerStats>(
      this.socket,
      path,
      signal,
    );
    const nanoseconds = cpu?.cpu_usage?.total_usage;
    const cache = memory?.stats?.total_inactive_file ?? memory?.stats?.inactive_file;
    return {
      cpuSeconds: nanoseconds ? nanoseconds / 1e9 : null,
      memory: withoutCache(memory?.usage ?? null, cache ?? null),
      // The limit in the stats is the machine's memory when none is set.
      memoryLimit: this.details?.memoryLimit ?? null,
      oomKills: null,
    };
  }
}
