import type { CauseKind, Diagnosis } from '@/lib/incidents/cause';
import type { Clue, Symptom } from '../clue';
import type { Scope } from '../scope';
import { strengthOf } from '../statistics/chance';
import { leadOf } from './lead';
import { gatherSuspects, type Suspect } from './suspects';
import { excuseVictims } from './victims';
import { combine, type Weighed } from './weigh';

export interface Ranked extends Suspect {
  score: number;
  /** The clue that names the cause. */
  lead: Weighed;
}

const MOST_CAUSES = 5;
/** What a reason can add to its place, and what it is worth without one. */
const REASON_WORTH = 0.6;
/** A reason without a place keeps this much when another place accounts for everything. */
const BYSTANDER_WORTH = 0.15;
const LEAST_SCORE = 0.12;
/**
 * Without a symptom, a place must be rare under chance: a few modules must together stay well below one
 * false claim in a hundred. It must be rarer when there is no earlier time to show what is habit.
 */
const LEAST_UNPROMPTED = { withBaseline: strengthOf(1e-3), without: strengthOf(1e-4) };
const LEAST_SHARE_OF_FIRST = 0.2;

const GAUGES: CauseKind[] = ['cpu', 'gc', 'memory', 'restarts'];

/** A service whose own gauges moved at the same time was not picked from many, so its place needs less. */
function isClear({ places, reasons }: Suspect, least: number): boolean {
  const gauges = combine(reasons.filter(({ kind, host }) => GAUGES.includes(kind) && !host));
  return places.some(({ strength }) => strength + gauges / 2 >= least);
}

/** Best first, and empty when nothing is clear enough to be claimed. */
export function rank(clues: Clue[], symptom: Symptom, scope: Scope): Ranked[] {
  const suspects = excuseVictims(gatherSuspects(clues, symptom, scope), scope);
  const least = LEAST_UNPROMPTED[symptom.began <= scope.window.from ? 'withBaseline' : 'without'];
  if (symptom.kind === 'unclear' && !suspects.some((suspect) => isClear(suspect, least))) return [];

  const bestPlace = Math.max(0, ...suspects.map(({ places }) => combine(places)));
  const ranked = suspects
    .map((suspect) => {
      const place = combine(suspect.places);
      const standing = bestPlace > 0 ? 1 - bestPlace * (1 - place / bestPlace) ** 0.5 : 1;
      const worth = BYSTANDER_WORTH + (REASON_WORTH - BYSTANDER_WORTH) * standing;
      const score = place + (1 - place) * combine(suspect.reasons) * worth;
      return { ...suspect, score, lead: leadOf(suspect) };
    })
    .sort((a, b) => b.score - a.score);
  const best = ranked[0]?.score ?? 0;
  const leastFor = ({ places }: Suspect) => best * LEAST_SHARE_OF_FIRST * (places.length > 0 ? 1 : 2);
  return ranked.filter((each) => each.score >= Math.max(LEAST_SCORE, leastFor(each))).slice(0, MOST_CAUSES);
}

/** Strong takes a place that is beyond doubt, a visible symptom, and no close rival. */
export function confidenceOf([first, second]: Ranked[], symptom: Symptom): Diagnosis['confidence'] {
  if (!first) return 'none';
  const margin = first.score - (second?.score ?? 0);
  const least = symptom.kind === 'unclear' ? 0.5 : 0.4;
  if (first.score < least || first.places.length === 0 || margin < 0.05) return 'thin';
  const isLocated = combine(first.places) >= 0.6 && symptom.kind !== 'unclear';
  return isLocated && first.score >= 0.75 && margin >= 0.25 ? 'strong' : 'moderate';
}
