import { DAY, HOUR, MINUTE, SECOND } from '@/lib/platform/duration';
import { DATABASE_SERVICE } from '../plan';

/** Each is the failure of the check that is named like its service. */
const OUTAGES = [
  { service: 'payments', agoMs: 16.3 * DAY, lastsMs: 25 * MINUTE, detail: 'Connection refused' },
  { service: DATABASE_SERVICE, agoMs: 9.6 * DAY, lastsMs: 12 * MINUTE, detail: 'Too many connections' },
  {
    service: 'storefront',
    agoMs: 4.2 * DAY,
    lastsMs: 35 * MINUTE,
    detail: 'Status 502',
    followsDeploy: true,
  },
  { service: 'checkout', agoMs: 15 * HOUR, lastsMs: 9 * MINUTE, detail: 'Status 500', followsDeploy: true },
];

export const GENERATED = 'generated';

export const outagesBefore = (end: number) =>
  OUTAGES.map(({ agoMs, lastsMs, detail, ...outage }) => ({
    ...outage,
    from: Math.round(end - agoMs),
    to: Math.round(end - agoMs + lastsMs),
    detail: `${detail} (${GENERATED})`,
  }));
export type Outage = ReturnType<typeof outagesBefore>[number];

/** Times in order, as dense at each age as the charts that reach back so far need them. */
export function momentsBefore(end: number, spanMs: number, oldestStepMs: number): number[] {
  const steps = [
    [70 * MINUTE, 10 * SECOND],
    [7 * HOUR, MINUTE],
    [26 * HOUR, 4 * MINUTE],
  ] as const;
  const moments: number[] = [];
  for (let age = 0; age < spanMs; age += steps.find(([below]) => age < below)?.[1] ?? oldestStepMs)
    moments.push(end - age);
  return moments.reverse();
}
