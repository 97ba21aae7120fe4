import type { CauseKind } from '@/lib/incidents/cause';
import type { Graph } from './graph';
import type { Suspect } from './suspects';
import { combine, type Weighed } from './weigh';

/** What a service shows as well when something that it depends on is broken. */
const INHERITED: CauseKind[] = ['check', 'errors', 'behaviour', 'heartbeat', 'latency'];
/** What is timed by the caller's clock. */
const TIMED_BY_CALLER: CauseKind[] = ['slow_query', 'network'];
const STALLS: CauseKind[] = ['cpu', 'gc'];
const MOST_EXCUSED = 0.7;

const lighten = (clue: Weighed, by: number) => ({ ...clue, weight: clue.weight * (1 - MOST_EXCUSED * by) });

/** How clearly it is slow itself for want of a processor. */
function stallOf({ places, reasons }: Suspect): number {
  const stall = combine([...places, ...reasons].filter(({ kind }) => STALLS.includes(kind)));
  return stall * Math.max(0, ...places.map(({ strength }) => strength));
}

/** Lightens the clues that another suspect's trouble would produce. */
export function excuseVictims(suspects: Suspect[], graph: Graph): Suspect[] {
  return suspects.map((suspect) => {
    const { serviceId } = suspect;
    if (!serviceId) return suspect;
    const below = graph.below(serviceId);
    const callers = graph.callersOf(serviceId);
    // In a cycle of calls, neither is the deeper one.
    const deeper = suspects.filter(
      (other) =>
        other.serviceId && below.has(other.serviceId) && !graph.below(other.serviceId).has(serviceId),
    );
    const brokenBelow = Math.max(0, ...deeper.map(({ places }) => combine(places)));
    // A stalled process reads its answers late, so its calls look slow though the callee is fine.
    const stalledAbove = Math.max(
      0,
      ...suspects.filter((other) => callers.includes(other.serviceId ?? '')).map(stallOf),
    );

    function excuse(clue: Weighed, isCalleeOnly: boolean): Weighed {
      if (isCalleeOnly) return lighten(clue, stalledAbove);
      return clue.explains === null && INHERITED.includes(clue.kind) ? lighten(clue, brokenBelow) : clue;
    }
    return {
      ...suspect,
      places: suspect.places.map((clue) => excuse(clue, TIMED_BY_CALLER.includes(clue.kind))),
      reasons: suspect.reasons.map((clue) => excuse(clue, false)),
    };
  });
}
