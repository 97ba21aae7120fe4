import type { DeployVerdict } from '@/lib/changes/verdict';
import { HOUR, MINUTE, SECOND } from '@/lib/platform/duration';
import type { TimeRange } from '@/lib/platform/range';
import { ceilTo, floorTo } from '@/lib/platform/storage/align';

/** CI often marks a deploy once it is out, so what begins this long before the mark is the deploy's. */
const LEAD_MS = MINUTE;
/** A restart or a warm-up touches at most so many minutes. */
export const BLIP_MINUTES = 2;
/** The time that telemetry is given to arrive. */
const SETTLE_MS = 30 * SECOND;
/** A watch that ends in doubt goes on for this long. */
const OVERTIME_MS = 3 * MINUTE;
const BASELINE_MINUTES = 30;
/** After this long, what a bad deploy did is how the service is. */
const FORGIVEN_MS = HOUR;
export const LOOKBACK_MS = FORGIVEN_MS + BASELINE_MINUTES * MINUTE;

export interface OtherDeploy {
  ts: number;
  title: string;
  verdict: DeployVerdict | null;
}

/** The minutes that are compared, by their starts, oldest first. */
export interface Watch {
  ts: number;
  before: number[];
  /** The last may be incomplete. */
  after: number[];
  /** Holds them all. */
  range: TimeRange;
  stage: 'early' | 'due' | 'over';
  /** Set when that deploy came before the watch could end. */
  cutBy: OtherDeploy | null;
}

function minutesOf(from: number, to: number): number[] {
  return Array.from({ length: Math.max(0, Math.ceil((to - from) / MINUTE)) }, (_, i) => from + i * MINUTE);
}

/** Leaves out the time in which a bad deploy ran, which would hide the same fault in this one. */
function baselineOf(ts: number, earlier: OtherDeploy[]): number[] {
  const spoilt = earlier.flatMap((deploy, i) =>
    deploy.verdict === 'regressed' && deploy.ts > ts - FORGIVEN_MS
      ? { from: deploy.ts - LEAD_MS, to: (earlier[i + 1]?.ts ?? ts) + LEAD_MS }
      : [],
  );
  return minutesOf(ceilTo(ts - LOOKBACK_MS, MINUTE), floorTo(ts - LEAD_MS, MINUTE))
    .filter((start) => !spoilt.some(({ from, to }) => start + MINUTE > from && start < to))
    .slice(-BASELINE_MINUTES);
}

export function watchOf(
  { ts, watchMs }: { ts: number; watchMs: number },
  { earlier, next }: { earlier: OtherDeploy[]; next: OtherDeploy | null },
  time: number,
): Watch {
  const start = ceilTo(ts, MINUTE);
  const end = start + watchMs;
  const last = Math.min(end + OVERTIME_MS, next ? Math.max(start, floorTo(next.ts, MINUTE)) : Infinity);
  const to = Math.min(time, last);
  const before = baselineOf(ts, earlier);
  return {
    ts,
    before,
    after: minutesOf(start, to),
    range: { from: before[0] ?? floorTo(ts, MINUTE), to: Math.max(to, ts) },
    stage: time >= last + SETTLE_MS ? 'over' : time >= end + SETTLE_MS ? 'due' : 'early',
    cutBy: last < end ? next : null,
  };
}

/** Every minute of the range, the ones that are not compared among them. */
export const gridMinutes = ({ range }: Watch) => minutesOf(range.from, range.to);

/** Picks the compared ones from values that were read for `gridMinutes`. */
export function split<T>({ before, after, range }: Watch, values: T[]): { before: T[]; after: T[] } {
  const at = (minute: number) => values[(minute - range.from) / MINUTE]!;
  return { before: before.map(at), after: after.map(at) };
}

/** Sorts what has a time into the compared minutes. */
export function byMinute<T>(watch: Watch, items: T[], timeOf: (item: T) => number) {
  const minutes = gridMinutes(watch).map((): T[] => []);
  for (const item of items) minutes[Math.floor((timeOf(item) - watch.range.from) / MINUTE)]?.push(item);
  return split(watch, minutes);
}
