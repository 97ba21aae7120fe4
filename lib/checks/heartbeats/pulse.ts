import { isDeepStrictEqual } from 'node:util';
import { DAY, SECOND } from '@/lib/platform/duration';
import { retriesOf } from '../defaults';
import type { HeartbeatInput } from '../input';
import type { CheckState } from '../state';
import type { Ping } from './ping';
import { defaultGraceMs, expectedAfter, scheduleOf, type Schedule } from './schedule';

/** The time that people have to put a new heartbeat's URL into their job. */
const SETUP_MS = DAY;
/** Web's clock may be this far ahead of the worker's. */
const SKEW_MS = 5 * SECOND;

export interface Plan {
  schedule: Schedule;
  graceMs: number;
  retries: number;
}

/** What the worker remembers of a heartbeat between pings. */
export interface Pulse extends Plan {
  /** Of the definition that the plan is from. */
  revision: number;
  /** When it was last added or resumed. */
  watchedFrom: number;
  expectedAt: number;
  /** Of the last success or failure. */
  lastPingAt: number | null;
  lastRunAt: number;
  started: { ts: number; rid?: string; isOverdue: boolean } | null;
  /** Reported in a row. */
  failures: number;
  /** A ping since the last one may have been lost while kogut was off. */
  wasForgiven: boolean;
}

export function planOf(input: HeartbeatInput): Plan {
  const schedule = scheduleOf(input);
  return { schedule, graceMs: input.graceMs ?? defaultGraceMs(schedule), retries: retriesOf(input) };
}

/** The pulse under a new definition. A new schedule, like a resumed heartbeat, counts from now. */
export function replan(
  before: Pulse | null,
  plan: Plan,
  check: Pick<CheckState, 'status' | 'statusSince'> & { revision: number },
  at: number,
): Pulse {
  const { revision, status, statusSince } = check;
  const lastPingAt = before?.lastPingAt ?? null;
  const firstAfter = (time: number) =>
    expectedAfter(plan.schedule, time, lastPingAt === null ? time + SETUP_MS : time);
  if (!before || (status === 'pending' && statusSince !== before.watchedFrom)) {
    const blank = {
      lastPingAt,
      lastRunAt: before?.lastRunAt ?? 0,
      started: null,
      failures: 0,
      wasForgiven: false,
    };
    return { ...plan, ...blank, revision, watchedFrom: statusSince, expectedAt: firstAfter(statusSince) };
  }
  const keepsSchedule = isDeepStrictEqual(before.schedule, plan.schedule);
  return { ...before, ...plan, revision, expectedAt: keepsSchedule ? before.expectedAt : firstAfter(at) };
}

/** A last ping that lies ahead shows that the clock stepped back. New pings must not pass for older ones. */
export function rewind(pulse: Pulse, next: Ping | undefined, at: number): Pulse {
  if (!next || (pulse.lastPingAt ?? 0) <= at + SKEW_MS || next.ts > at + SKEW_MS) return pulse;
  return { ...pulse, lastPingAt: next.ts, lastRunAt: 0, started: null };
}

/** When the heartbeat is late, unless a ping comes first. */
export function deadlineOf({ expectedAt, started, graceMs }: Pulse): number {
  return Math.min(expectedAt, started && !started.isOverdue ? started.ts : Infinity) + graceMs;
}
