import { MINUTE } from '@/lib/platform/duration';
import type { TimeRange } from '@/lib/platform/range';
import type { Beat } from '../contracts';
import { applyRun, type CheckState, type Transition } from '../state';
import type { Ping } from './ping';
import { deadlineOf, type Pulse } from './pulse';
import { expectedAfter, expectedAfterPing, periodOf } from './schedule';
import { describeHang, describeMiss, describePing } from './wording';

/** Past this many missed periods at once, the rest are passed over. */
const MOST_MISSES = 1000;

export interface Progress extends Transition {
  pulse: Pulse;
  runs: Beat[];
}

function addRun({ pulse, runs }: Progress, run: Beat): void {
  // A check has one run for each millisecond.
  const ts = run.ts < (pulse.lastPingAt ?? 0) ? run.ts : Math.max(run.ts, pulse.lastRunAt + 1);
  pulse.lastRunAt = Math.max(pulse.lastRunAt, ts);
  runs.push({ ...run, ts });
}

function conclude(progress: Progress, at: number, status: 'up' | 'down', detail: string): void {
  // A ping that was slow to be stored must not put its change before the one that it ends.
  const ts = Math.max(at, progress.state.statusSince + 1);
  const { state, changes } = applyRun(progress.state, { ts, status, detail, latencyMs: null, cutOff: false });
  progress.state = state;
  progress.changes.push(...changes);
}

/** Ends the run that a ping belongs to, and returns how long it took. */
function finish(pulse: Pulse, { ts, signal, rid }: Ping): number | null {
  const { started } = pulse;
  const isNamed = rid !== undefined && rid === started?.rid;
  if (!started || (ts < started.ts && !isNamed)) return null;
  if (isNamed || rid === undefined || signal === 'fail') pulse.started = null;
  return isNamed || rid === undefined ? Math.max(0, ts - started.ts) : null;
}

function hear(progress: Progress, ping: Ping): void {
  const { pulse } = progress;
  const { ts, signal, rid } = ping;
  const isOld = ts < (pulse.lastPingAt ?? 0);
  if (signal === 'start') {
    if (!isOld && ts >= (pulse.started?.ts ?? 0)) pulse.started = { ts, rid, isOverdue: false };
    return;
  }
  const { detail, summary } = describePing(ping);
  if (signal === 'log') return addRun(progress, { ts, status: 'unknown', latencyMs: null, detail });

  const status = signal === 'success' ? 'up' : 'down';
  const measuredMs = finish(pulse, ping);
  addRun(progress, { ts, status, latencyMs: ping.durationMs ?? measuredMs, detail });
  if (isOld) return;
  pulse.lastPingAt = ts;
  pulse.expectedAt = expectedAfterPing(pulse.schedule, ts);
  pulse.wasForgiven = false;
  pulse.failures = status === 'up' ? 0 : pulse.failures + 1;
  const isBelieved = status === 'up' || pulse.failures > pulse.retries || progress.state.status === 'down';
  if (isBelieved) conclude(progress, ts, status, summary);
}

/** Moves past a deadline whose ping may have found kogut off. */
function forgive(pulse: Pulse, deadline: number, downtimes: TimeRange[]): boolean {
  if (downtimes.length === 0) return false;
  const { schedule, expectedAt, graceMs, started } = pulse;
  const awaitedFrom = deadline - graceMs;
  const jitterMs = Math.min(graceMs, MINUTE, periodOf(schedule) / 2);
  const from = awaitedFrom === expectedAt ? expectedAt - jitterMs : awaitedFrom;
  // The whole grace counts only once, or frequent restarts would hide a dead job for ever.
  const to = pulse.wasForgiven ? awaitedFrom + jitterMs : deadline;
  const downtime = downtimes.find((off) => off.from <= to && off.to >= from);
  if (!downtime) return false;
  if (started) pulse.started = { ...started, isOverdue: true };
  if (expectedAt <= deadline) {
    pulse.expectedAt = expectedAfter(schedule, expectedAt, Math.max(expectedAt, downtime.to));
  }
  pulse.wasForgiven = true;
  return true;
}

function passDeadlines(progress: Progress, until: number, downtimes: TimeRange[]): void {
  const { pulse } = progress;
  for (let misses = 1, deadline; (deadline = deadlineOf(pulse)) < until; misses++) {
    if (forgive(pulse, deadline, downtimes)) continue;
    const { schedule, expectedAt, started, graceMs } = pulse;
    const hangs = started !== null && !started.isOverdue;
    const detail = hangs
      ? describeHang(started.ts, expectedAt, graceMs)
      : describeMiss(expectedAt, pulse.lastPingAt);
    addRun(progress, { ts: deadline, status: 'down', latencyMs: null, detail });
    // The first cause stands, above all a failure's own message.
    if (progress.state.status !== 'down') conclude(progress, deadline, 'down', detail);
    if (hangs) pulse.started = { ...started, isOverdue: true };
    if (expectedAt > deadline) continue;
    const after = misses < MOST_MISSES ? expectedAt : Math.max(expectedAt, until - graceMs);
    pulse.expectedAt = expectedAfter(schedule, expectedAt, after);
  }
}

/** Takes a heartbeat through its pings, and through the deadlines before `until` that they do not meet. */
export function advance(
  before: { state: CheckState; pulse: Pulse },
  pings: Ping[],
  until: number,
  downtimes: TimeRange[],
): Progress {
  const progress: Progress = { state: before.state, pulse: { ...before.pulse }, changes: [], runs: [] };
  for (const ping of pings.toSorted((a, b) => a.ts - b.ts)) {
    passDeadlines(progress, Math.min(ping.ts, until), downtimes);
    hear(progress, ping);
  }
  passDeadlines(progress, until, downtimes);
  return progress;
}
