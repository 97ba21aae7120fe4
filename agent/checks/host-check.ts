import type { CountedRun } from '@/lib/checks/engine/run-once';
import { Runner, type RunnerPlan } from '@/lib/checks/engine/runner';
import type { CheckState, StateChange } from '@/lib/checks/state';
import { now } from '@/lib/platform/clock';
import { errorMessage } from '@/lib/platform/errors';
import { say } from '../log';
import type { HostVenue } from './venue';

/** A check that runs here, and reports each run in a frame of `type` that starts with `identity`. */
export class HostCheck extends Runner {
  private recheck: { at: number; isAnswered: boolean } | undefined;

  constructor(
    plan: RunnerPlan,
    private readonly host: HostVenue,
    private readonly type: 'run' | 'command',
    private readonly identity: object,
  ) {
    super(plan, host);
  }

  lookAgain(askedAt: number): void {
    if (askedAt === this.recheck?.at) return;
    this.recheck = { at: askedAt, isAnswered: false };
    this.hasten();
  }

  protected report(run: CountedRun, before: CheckState, changes: StateChange[]): void {
    const { ts, status, latencyMs, detail, timings, expiry, value, statistics, isOrdinary } = run;
    const isChange = status !== before.status;
    const result = { status, latencyMs, detail, timings, expiry, value, statistics, isOrdinary, isChange };
    const isAwaited = before.ranAt === null || this.recheck?.isAnswered === false;
    if (this.recheck) this.recheck.isAnswered = true;
    const began = performance.now() - Math.max(0, now() - ts);
    const data = { ...this.identity, ...result, recheckAt: this.recheck?.at };
    this.host.send([this.type, data, began], isAwaited || changes.length > 0);
  }

  protected reportFault(error: unknown): void {
    say(`checks: a run failed inside the agent: ${errorMessage(error)}`);
  }
}
