import { entryOf } from '@/lib/platform/storage/entry';
import { median } from '../statistics/robust';
import type { Answer, Departure } from './departures';
import type { Step, Visit } from './visits';

const EXAMPLES = 25;

export const visitsIn = (answers: Answer[], departs: boolean) =>
  answers.filter((answer) => answer.departs === departs).map(({ visit }) => visit);

/** How often each other step is usually taken before this one. */
function leadUpTo(step: Step, usual: Visit[]): Map<Step, number> {
  const leads = usual.slice(-EXAMPLES).map(({ steps }) => {
    const taken = steps.map((one) => one.step);
    return taken.slice(0, taken.indexOf(step));
  });
  const timesIn = (other: Step) => leads.map((lead) => lead.filter((one) => one === other).length);
  return new Map([...new Set(leads.flat())].map((other) => [other, median(timesIn(other))]));
}

/** Where in its trace a visit leaves the path. A missing step is due once those that lead up to it are done. */
function placeFinder({ how, step, per, before }: Departure): (visit: Visit) => number {
  if (how === 'new') return ({ steps }) => steps.find((one) => one.step === step)!.order;
  if (how === 'repeated') {
    return ({ steps }) => steps.findLast((one) => one.step === step || one.step === per)!.returned + 0.5;
  }
  const lead = leadUpTo(step, visitsIn(before, false));
  return (visit) => {
    const left = new Map(lead);
    let place = visit.order;
    for (const one of visit.steps) {
      const times = left.get(one.step) ?? 0;
      if (times < 1) continue;
      left.set(one.step, times - 1);
      place = one.returned;
    }
    return place + 0.5;
  };
}

/**
 * For each departure, the share of its traces in which nothing else came first: no departure of another
 * service, and no call that went wrong.
 */
export function sharesFirst(departures: Departure[], firstMishaps: Map<string, number>): number[] {
  const byTrace = new Map<string, Map<string, number>>();
  const traceIds = departures.map((departure) => {
    const placeIn = placeFinder(departure);
    return visitsIn(departure.after, true).map((visit) => {
      const places = entryOf(byTrace, visit.span.traceId, () => new Map());
      const place = placeIn(visit);
      places.set(departure.serviceId, Math.min(place, places.get(departure.serviceId) ?? Infinity));
      return visit.span.traceId;
    });
  });

  return departures.map(({ serviceId }, i) => {
    const first = traceIds[i]!.filter((traceId) => {
      const places = byTrace.get(traceId)!;
      return places.get(serviceId)! <= Math.min(firstMishaps.get(traceId) ?? Infinity, ...places.values());
    });
    return first.length / traceIds[i]!.length;
  });
}
