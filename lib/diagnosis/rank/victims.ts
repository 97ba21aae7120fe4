import type { CauseKind } from '@/lib/incidents/cause';
import type { Scope } from '../scope';
import { graphOf } from './graph';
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
export function excuseVictims(suspects: Suspect[], scope: Scope): Suspect[] {
  const graph = graphOf(scope);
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
    const hosts = scope.candidates.get(serviceId)?.hosts ?? [];
    const beneath = suspects.filter((other) => !other.serviceId && hosts.includes(other.host ?? ''));
    const brokenHost = Math.max(0, ...beneath.map(({ places }) => combine(places)));
    const unanswered = deeper
      .filter((other) => graph.callersOf(other.serviceId!).includes(serviceId))
      .flatMap(({ places }) => places.filter(({ kind }) => kind === 'unreachable'));
    // A stalled process reads its answers late, so its calls look slow though the callee is fine.
    const stalledAbove = Math.max(
      0,
      ...suspects.filter((other) => callers.includes(other.serviceId ?? '')).map(stallOf),
    );

    function excuse(clue: Weighed): Weighed {
      if (brokenHost > 0) return lighten(clue, brokenHost);
      if (TIMED_BY_CALLER.includes(clue.kind)) return lighten(clue, stalledAbove);
      if (clue.kind === 'behaviour' && unanswered.length > 0) return lighten(clue, combine(unanswered));
      // Steps are put in order within each trace, which knows better than the graph.
      const isOrdered = clue.tells === 'place' && clue.kind === 'behaviour';
      const isInherited = clue.explains === null && !isOrdered && INHERITED.includes(clue.kind);
      return isInherited ? lighten(clue, brokenBelow) : clue;
    }
    return { ...suspect, places: suspect.places.map(excuse), reasons: suspect.reasons.map(excuse) };
  });
}
