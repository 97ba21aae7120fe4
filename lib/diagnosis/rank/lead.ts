import type { CauseKind } from '@/lib/incidents/cause';
import type { Suspect } from './suspects';
import type { Weighed } from './weigh';

/**
 * The kinds that tell why, and not only where. A deploy makes a leak, which makes load and restarts: the
 * earliest link names the cause.
 */
const CHAIN: CauseKind[][] = [
  ['certificate', 'dns'],
  ['deploy'],
  ['disk', 'memory'],
  ['traffic'],
  ['cpu', 'gc'],
  ['host'],
  ['restarts', 'heartbeat', 'change'],
];
const LEAST_WEIGHT = 0.3;
const LEAST_SHARE_OF_HEAVIEST = 0.6;
/** A deploy of the very service in which the trouble starts is far less of a coincidence than any deploy. */
const OWN_DEPLOY = 2;

/** The clue that gives a cause its kind and title. */
export function leadOf({ places, reasons }: Suspect): Weighed {
  const weightOf = ({ kind, weight }: Weighed) =>
    kind === 'deploy' && places.length > 0 ? Math.min(1, weight * OWN_DEPLOY) : weight;
  const clues = [...places, ...reasons].sort((a, b) => b.weight - a.weight);
  const telling = clues.filter(({ kind }) => CHAIN.flat().includes(kind));
  const least = Math.max(LEAST_WEIGHT, LEAST_SHARE_OF_HEAVIEST * (telling[0]?.weight ?? 0));
  const [earliest] = CHAIN.flatMap((link) =>
    telling.filter((clue) => link.includes(clue.kind) && weightOf(clue) >= least),
  );
  return earliest ?? clues.find(({ tells }) => tells === 'place') ?? clues[0]!;
}
