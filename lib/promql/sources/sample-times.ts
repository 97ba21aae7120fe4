import { now } from '@/lib/platform/clock';
import { DAY, MINUTE, SECOND } from '@/lib/platform/duration';
import type { TimeRange } from '@/lib/platform/range';
import { ceilTo, floorTo } from '@/lib/platform/storage/align';
import type { ReadBudget } from '../budget';

const FINE_MS = 15 * SECOND;
const FINE_FOR_MS = 7 * DAY;

/** A grid that no query moves. A range that ends about now also gets its last moment, to be current. */
export function sampleTimes({ from, to }: TimeRange, budget: ReadBudget): Float64Array {
  const present = now();
  const last = Math.min(present, to - 1);
  if (last < from) return new Float64Array();
  const fineFrom = floorTo(present - FINE_FOR_MS, DAY);
  const coarseCount = Math.max(0, Math.min(last, fineFrom) - from) / MINUTE;
  const most = Math.ceil(coarseCount + Math.max(0, last - Math.max(from, fineFrom)) / FINE_MS) + 3;
  budget.hold(most);
  const times = new Float64Array(most);
  const stepAt = (time: number) => (time < fineFrom ? MINUTE : FINE_MS);
  let count = 0;
  for (let time = ceilTo(from, stepAt(from)); time <= last; time += stepAt(time)) times[count++] = time;
  if (present - last < FINE_MS && times[count - 1] !== last) times[count++] = last;
  return times.subarray(0, count);
}
