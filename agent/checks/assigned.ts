import type { Assignments } from '@/lib/checks/hosted/frames';
import { blankState } from '@/lib/checks/state';
import { now } from '@/lib/platform/clock';
import { HostCheck } from './host-check';
import type { HostVenue } from './venue';

/** The network checks that kogut has given this host. */
export class Assigned {
  private readonly running = new Map<string, HostCheck>();
  private tried = new Set<string>();

  constructor(
    private readonly venue: HostVenue,
    private readonly targets: string[] | undefined,
  ) {}

  async follow({ checks, trials }: Omit<Assignments, 'version'>): Promise<void> {
    const wanted = new Map(checks.map((check) => [`${check.id} ${check.revision}`, check]));
    this.stop((key) => !wanted.has(key));
    if (checks.length === 0 && trials.length === 0) return;
    // Most hosts never need the probes, nor the memory that they take.
    const { planProbe } = await import('./plan-probe');

    for (const [key, { id, revision, serial, known, recheckAt, input }] of wanted) {
      let check = this.running.get(key);
      if (!check) {
        const state = { ...blankState('pending', now()), known, status: known ?? ('pending' as const) };
        const plan = { ...planProbe(input, this.targets), serial, state };
        check = new HostCheck(plan, this.venue, 'run', { id, revision });
        this.running.set(key, check);
        check.start();
      }
      if (recheckAt !== null) check.lookAgain(recheckAt);
    }

    for (const { id, input } of trials.filter((trial) => !this.tried.has(trial.id))) {
      const { probe } = planProbe(input, this.targets);
      void probe().then((result) => this.venue.send(['trial', { ...result, id }], true));
    }
    this.tried = new Set(trials.map(({ id }) => id));
  }

  stop(isUnwanted: (key: string) => boolean = () => true): void {
    for (const [key, check] of this.running) {
      if (!isUnwanted(key)) continue;
      check.stop();
      this.running.delete(key);
    }
  }
}
