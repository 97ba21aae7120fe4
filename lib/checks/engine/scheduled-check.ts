import { log } from '@/lib/platform/log';
import { inputOf, probed } from '../definition';
import type { Check } from '../schema';
import { stateOf, type CheckState, type StateChange } from '../state';
import { planRunner } from './plan-runner';
import type { Results, Subject } from './results';
import type { CountedRun } from './run-once';
import { Runner, type Venue } from './runner';

export interface Surroundings extends Venue {
  results: Results;
}

/** One revision of a check, running on this worker. */
export class ScheduledCheck extends Runner implements Subject {
  readonly check: Subject['check'];
  readonly revision: number;
  savedAt = -Infinity;
  private readonly results: Results;

  constructor(row: Check, surroundings: Surroundings) {
    super({ ...planRunner(probed(inputOf(row))), serial: row.serial, state: stateOf(row) }, surroundings);
    this.check = { id: row.id, serial: row.serial, projectId: row.projectId, serviceId: row.serviceId };
    this.revision = row.revision;
    this.results = surroundings.results;
  }

  protected report(run: CountedRun, before: CheckState, changes: StateChange[]): void {
    this.results.add(this, run, before, changes);
  }

  protected reportFault(err: unknown): void {
    log.error({ err, check: this.check.id }, 'a run failed inside kogut');
  }
}
