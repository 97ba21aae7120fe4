import { setTimeout as pause } from 'node:timers/promises';
import { now } from '@/lib/platform/clock';
import { HOUR, MINUTE, SECOND } from '@/lib/platform/duration';
import type { Probe, ProbeResult } from '@/lib/probes/kind';
import { applyRun, type CheckState, type StateChange } from '../state';
import type { OwnNetwork, Witness } from './own-network';
import { runOnce, type CountedRun } from './run-once';
import type { Seats } from './seats';
import { phaseOf, slotAfter, slotFrom } from './slots';
import type { Timetable } from './timetable';

export interface RunnerPlan {
  serial: number;
  state: CheckState;
  everyMs: number;
  /** Of a kind with a fixed, long interval. */
  isSeldom: boolean;
  retries: number;
  probe: Probe;
  /** Its host, if it can serve as a witness. */
  place: string | null;
}

export interface Venue {
  timetable: Timetable;
  seats: Seats;
  network: Pick<OwnNetwork, 'isSuspect'>;
}

const RETRY_GAP_MS = 2 * SECOND;
const SLOW_FROM_MS = SECOND;
/** However long its interval, a check that was cut off soon finds out whether it still is. */
const CUT_OFF_EVERY_MS = 30 * SECOND;
/** A kind with a fixed, long interval does not leave a failure standing until its next slot. */
const SECOND_LOOK_MS = HOUR;
/** The stored time of the last run lags, so only a longer silence shows that a slot was missed. */
const MISSED_AFTER_MS = 10 * MINUTE;

/** Far longer than any run with all its tries. */
const OVERDUE_AFTER_MS = 15 * MINUTE;

/** One revision of a check, running on its schedule, in a worker or in an agent. */
export abstract class Runner implements Witness {
  state: CheckState;
  stopped = false;
  /** A fresh look was asked for, and may yet find it down. */
  isInDoubt = false;

  private readonly everyMs: number;
  private readonly isSeldom: boolean;
  private readonly retries: number;
  private readonly probe: Probe;
  private readonly anchor: number;
  private readonly leaveTimetable: () => void;
  private lastPlace: string | null;
  private pace: 'quick' | 'slow' = 'quick';
  private reportedAt = performance.now();
  /** Unset during a run. */
  private next: { due: number } | undefined;
  private inFlight: Promise<ProbeResult> | undefined;

  constructor(
    plan: RunnerPlan,
    private readonly venue: Venue,
  ) {
    this.state = plan.state;
    this.everyMs = plan.everyMs;
    this.isSeldom = plan.isSeldom;
    this.retries = plan.retries;
    this.probe = plan.probe;
    this.lastPlace = plan.place;
    // The phase is on the wall clock, which workers share; from here on only monotonic time counts.
    this.anchor = performance.now() - (now() % this.everyMs) + phaseOf(plan.serial, this.everyMs);
    this.leaveTimetable = venue.timetable.expectEvery(this.everyMs);
  }

  protected abstract report(run: CountedRun, before: CheckState, changes: StateChange[]): void;
  protected abstract reportFault(error: unknown): void;

  start(): void {
    const { ranAt, cutOff } = this.state;
    const slot = slotFrom(this.anchor, this.everyMs, performance.now());
    const previousSlotTs = now() + (slot - this.everyMs - performance.now());
    const isOwed =
      ranAt === null || cutOff || (this.everyMs > MINUTE && previousSlotTs - ranAt > MISSED_AFTER_MS);
    this.runAt(isOwed ? this.venue.timetable.sooner(slot) : this.orEarlier(slot));
  }

  /** Whatever is in flight is not reported. */
  stop(): void {
    this.stopped = true;
    this.leaveTimetable();
  }

  isOverdue(at: number): boolean {
    return at - this.reportedAt > this.everyMs + OVERDUE_AFTER_MS;
  }

  place(): string | null {
    return this.state.known === 'up' || this.state.known === 'degraded' ? this.lastPlace : null;
  }

  /** A run and a round of witnesses share a try, so the target never sees two at once. */
  readonly attempt = (): Promise<ProbeResult> =>
    (this.inFlight ??= this.venue.seats.use(this.pace, async () => {
      const began = performance.now();
      const result = await this.probe();
      this.inFlight = undefined;
      this.pace = performance.now() - began < SLOW_FROM_MS ? 'quick' : 'slow';
      this.lastPlace = result.address ?? this.lastPlace;
      return result;
    }));

  /** Runs it ahead of its slot. A run that is under way serves instead. */
  hasten(): void {
    if (this.isSeldom) return;
    this.isInDoubt = this.state.known !== 'down';
    if (!this.next) return;
    const due = this.venue.timetable.sooner(this.next.due);
    if (due < this.next.due) this.runAt(due);
  }

  private runAt(due: number): void {
    const next = (this.next = { due });
    this.venue.timetable.at(due, () => {
      if (this.stopped || this.next !== next) return;
      this.next = undefined;
      void this.runAndContinue(due);
    });
  }

  private async runAndContinue(due: number): Promise<void> {
    const { network } = this.venue;
    try {
      const run = await runOnce({
        state: this.state,
        retries: this.retries,
        attempt: this.attempt,
        awaitRetry: () => pause(RETRY_GAP_MS).then(() => !this.stopped),
        suspectsOwnNetwork: async (since) => !this.stopped && network.isSuspect(since),
      });
      if (!run || this.stopped) return;
      const before = this.state;
      const { state, changes } = applyRun(before, run);
      this.state = state;
      this.report(run, before, changes);
      this.reportedAt = performance.now();
    } catch (err) {
      this.reportFault(err);
    }
    this.isInDoubt = false;
    this.runAt(this.orEarlier(slotAfter(this.anchor, this.everyMs, { due, ended: performance.now() })));
  }

  private orEarlier(slot: number): number {
    const { cutOff, status, ranAt } = this.state;
    if (cutOff) return Math.min(slot, performance.now() + CUT_OFF_EVERY_MS);
    if (!this.isSeldom || ranAt === null || status === 'up') return slot;
    return Math.min(slot, performance.now() + Math.max(0, ranAt + SECOND_LOOK_MS - now()));
  }
}
