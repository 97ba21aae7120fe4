import type { Workload } from '@/lib/hosts/frames/fields';
import { counterRates, round } from '../machine/rates';
import type { Usage } from './cgroups';

/** Of each kind in one sample. */
const MOST_WORKLOADS = 500;

/** Follows one container or unit across its runs, each of which starts its cgroup's counters afresh. */
export class Meter {
  private run = '';
  private readonly startReading = counterRates();
  private earlierKills = 0;
  private kills = 0;

  /** Counts the OOM kills of the run that was read last, once however many sources tell of them. */
  noteKills(count: number): void {
    this.kills = Math.max(this.kills, count);
  }

  read(
    run: string,
    usage: Usage | null,
    killed: boolean,
  ): Pick<Workload, 'cpu' | 'memory' | 'memoryLimit' | 'oomKills'> {
    if (run !== this.run) {
      this.run = run;
      this.earlierKills += this.kills;
      this.kills = 0;
    }
    this.noteKills(Math.max(usage?.oomKills ?? 0, killed ? 1 : 0));
    const rate = this.startReading();
    const cpuSeconds = usage?.cpuSeconds ?? null;
    return {
      cpu: cpuSeconds === null ? null : round(rate(run, cpuSeconds * 100), 2),
      memory: usage?.memory ?? null,
      memoryLimit: usage?.memoryLimit ?? null,
      oomKills: this.earlierKills + this.kills,
    };
  }
}

/** Past the limit, those in trouble are kept first, then those that run. */
export function withinLimit(source: string, workloads: Workload[]) {
  if (workloads.length <= MOST_WORKLOADS) return { kept: workloads, problems: [] };
  const rank = ({ state, health }: Workload) => {
    if (health === 'unhealthy' || state === 'failed' || state === 'restarting') return 0;
    return state === 'running' || state === 'active' ? 1 : 2;
  };
  const message = `Only ${MOST_WORKLOADS} of ${workloads.length} ${source} are reported, those in trouble first.`;
  return {
    kept: [...workloads].sort((a, b) => rank(a) - rank(b)).slice(0, MOST_WORKLOADS),
    problems: [{ source, message }],
  };
}
