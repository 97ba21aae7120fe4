import { MINUTE, SECOND } from '@/lib/platform/duration';
import { entryOf } from '@/lib/platform/storage/entry';
import type { Symptom } from '../clue';
import type { Facts } from '../facts';
import { median } from '../statistics/robust';
import { requestsIn, subjectIdsOf, timingsOf, type Node, type Timing } from './timings';

/** One of the subject's requests. */
export interface Request {
  ts: number;
  isFair: boolean;
  top: Node;
  usualMs: number;
  readings: Reading[];
}

export interface Reading extends Timing {
  request: Request;
  /** What the same thing took in the baseline. */
  usualMs: number;
}

export interface Sample {
  /** Oldest first. */
  requests: Request[];
  /** The earliest time at which the trouble may have begun. */
  earliest: number;
  symptom: Symptom;
}

/** With no symptom to vouch for it, one pause that many requests sat through must not count as many. */
const TICK_MS = SECOND;
const LEAST_LASTING_MS = 10 * SECOND;

export const addedMs = ({ ms, usualMs }: { ms: number; usualMs: number }) => ms - usualMs;

/** A gap depends on the two ends, and hardly on what was asked. */
export const likenessOf = ({ type, serviceId, calleeId, operation }: Timing) =>
  `${type} ${serviceId} ${calleeId} ${type === 'gap' ? '' : operation}`;

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) entryOf(groups, keyOf(item), () => []).push(item);
  return groups;
}

/** What was not seen in the baseline is measured against itself. */
function usualOf(timed: { request: Request; ms: number }[], earliest: number): number {
  const before = timed.filter(({ request }) => request.ts < earliest);
  return median((before.length > 0 ? before : timed).map(({ ms }) => ms));
}

function measure({ scope, traces }: Facts, symptom: Symptom): Sample {
  const subjectIds = subjectIdsOf(scope);
  const earliest = Math.min(
    scope.window.from,
    symptom.kind === 'unclear' ? Infinity : symptom.began - MINUTE,
  );
  const requests = traces.sampled.flatMap((trace) =>
    requestsIn(trace, subjectIds).map((top) => {
      const request: Request = { ts: trace.start, isFair: trace.isFair, top, usualMs: 0, readings: [] };
      request.readings = timingsOf(top).map((timing) => Object.assign(timing, { request, usualMs: 0 }));
      return request;
    }),
  );
  for (const alike of groupBy(
    requests.flatMap(({ readings }) => readings),
    likenessOf,
  ).values()) {
    const usualMs = usualOf(alike, earliest);
    for (const reading of alike) reading.usualMs = usualMs;
  }
  for (const alike of groupBy(requests, ({ top }) => top.span.endpoint).values()) {
    const usualMs = usualOf(
      alike.map((request) => ({ request, ms: request.top.span.durationMs })),
      earliest,
    );
    for (const request of alike) request.usualMs = usualMs;
  }
  return { requests, earliest, symptom };
}

const samples = new WeakMap<Facts['traces'], Sample>();

/** The traces, measured once for all the evidence that reads them. */
export function sampleOf(facts: Facts, symptom: Symptom): Sample {
  if (samples.get(facts.traces)?.symptom !== symptom) samples.set(facts.traces, measure(facts, symptom));
  return samples.get(facts.traces)!;
}

/** Those that a test may count as separate trials. */
export function trialsOf<Item extends { request: Request }>({ symptom }: Sample, items: Item[]): Item[] {
  let next = -Infinity;
  return items.filter(({ request }) => {
    if (!request.isFair || request.ts < next) return false;
    if (symptom.kind === 'unclear') next = request.ts + TICK_MS;
    return true;
  });
}

export const lasts = ({ symptom }: Sample, from: number, to: number) =>
  symptom.kind !== 'unclear' || to - from >= LEAST_LASTING_MS;
