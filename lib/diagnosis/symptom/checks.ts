import type { TimeRange } from '@/lib/platform/range';
import type { Facts } from '../facts';
import type { ExaminedCheck } from '../sources/checks';
import { quote } from '../words/quote';

export type Outage = TimeRange & { text: string };

/** One failed run is a blip, unless it raised an alert. */
const FEWEST_FAILED = 2;

function lastOutage({ name, runs }: ExaminedCheck, fewest: number, reach: number): Outage | null {
  for (let end = runs.length; end > 0;) {
    const last = runs.findLastIndex(({ up }, at) => !up && at < end);
    const first = runs.findLastIndex(({ up }, at) => up && at < last) + 1;
    const to = runs[last + 1]?.ts ?? Infinity;
    if (last < 0 || to < reach) return null;
    if (last - first + 1 >= fewest)
      return { from: runs[first]!.ts, to, text: `The check ${quote(name)} fails` };
    end = first;
  }
  return null;
}

/** The earliest of the latest outages of the subject's own checks. */
export function findOutage({ scope, checks }: Facts, reach: number): Outage | null {
  const alerted = new Set(scope.alerts.map(({ checkId }) => checkId));
  const outages = checks
    .filter(({ serviceId, kind }) => serviceId === scope.serviceId && kind !== 'heartbeat')
    .flatMap((check) => lastOutage(check, alerted.has(check.id) ? 1 : FEWEST_FAILED, reach) ?? []);
  return outages.sort((a, b) => a.from - b.from)[0] ?? null;
}
