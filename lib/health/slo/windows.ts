import type { BurnRates } from '@/lib/incidents/contracts';
import { HOUR, MINUTE } from '@/lib/platform/duration';
import { floorTo } from '@/lib/platform/storage/align';
import { readRequests } from '@/lib/traces/rollups/read';
import type { RequestTally } from '@/lib/traces/span';
import { burnOf, countBad, type Count, type Objective } from './objectives';

/** Longest first. */
const WINDOWS = { '6h': 6 * HOUR, '1h': HOUR, '15m': 15 * MINUTE, '5m': 5 * MINUTE, '1m': MINUTE };
export type WindowName = keyof typeof WINDOWS;
export type Windows = Record<WindowName, Count>;
const NAMES = Object.keys(WINDOWS) as WindowName[];

/** A window begins on a whole minute, so it is up to one longer, which leaves exporters time to send. */
export const startOf = (window: WindowName, at: number) => floorTo(at - WINDOWS[window], MINUTE);

/** A sender's clock may be a little ahead. */
export const endOf = (at: number) => at + MINUTE;

/** By service, a tally for each bucket. An eBPF agent's spans are calls that it made, and no requests. */
export async function readServed(
  projectIds: string[],
  serviceIds: string[] | null,
  x: number[],
  to: number,
): Promise<Map<string, RequestTally[]>> {
  if (serviceIds?.length === 0) return new Map();
  const found = await readRequests(projectIds, serviceIds, x, to);
  return new Map(found.filter(({ fromEbpf }) => !fromEbpf).map((each) => [each.serviceId, each.tallies]));
}

/** By service, what lies between the start of each window and that of the next. */
export function readStretches(projectIds: string[], serviceIds: string[], at: number) {
  const starts = NAMES.map((name) => startOf(name, at));
  return readServed(projectIds, serviceIds, starts, endOf(at));
}

export function windowsOf(objective: Objective, stretches: RequestTally[] = []): Windows {
  const counts = stretches.map((tally) => countBad(objective, tally));
  const from = (first: number) =>
    counts.slice(first).reduce((sum, { total, bad }) => ({ total: sum.total + total, bad: sum.bad + bad }), {
      total: 0,
      bad: 0,
    });
  return Object.fromEntries(NAMES.map((name, index) => [name, from(index)])) as Windows;
}

export function burnRatesOf(objective: Objective, windows: Windows): BurnRates {
  const rate = (name: WindowName) => burnOf(objective, windows[name]);
  return { '5m': rate('5m'), '15m': rate('15m'), '1h': rate('1h'), '6h': rate('6h') };
}
