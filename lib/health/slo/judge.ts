import type { ObjectiveKind } from '@/lib/incidents/contracts';
import { alarmingPace, overspends, stillBurns } from './burn-rule';
import { objectivesOf, type Objective, type Subject } from './objectives';
import type { Raised, RaisedByKind } from './schema';
import { windowsOf, type Windows } from './windows';
import { wordBurn, type Words } from './wording';
import type { RequestTally } from '@/lib/traces/span';

/** A budget that burns. */
export interface Burn {
  subject: Subject;
  objective: Objective;
  words: Words;
  /** Whether its latest requests are bad too. */
  ongoing: boolean;
  before: Raised | undefined;
}

function burnOf(
  subject: Subject,
  objective: Objective,
  windows: Windows,
  raised: Raised | undefined,
): Burn[] {
  const before = raised?.isOwn ? raised : undefined;
  const pace = alarmingPace(objective, windows);
  const words = pace
    ? wordBurn(subject.name, objective, windows, pace)
    : stillBurns(objective, windows) && before;
  return words ? [{ subject, objective, words, ongoing: overspends(objective, windows['1m']), before }] : [];
}

/** The budgets of a service that burn. */
export function burnsOf(
  subject: Subject,
  stretches: RequestTally[] | undefined,
  raised: RaisedByKind = {},
): Burn[] {
  return objectivesOf(subject).flatMap((objective) =>
    burnOf(subject, objective, windowsOf(objective, stretches), raised[objective.kind]),
  );
}

/** Why an alert ends, when that is no recovery. */
export function endingOf(
  subject: Subject | undefined,
  kind: ObjectiveKind,
  { isOwn }: Raised,
  stretches: RequestTally[] | undefined,
): string | undefined {
  if (!subject) return 'the service was deleted';
  const objective = objectivesOf(subject).find((each) => each.kind === kind);
  if (!objective?.severity) return 'its objective was switched off';
  return isOwn && windowsOf(objective, stretches)['5m'].total === 0 ? 'its requests stopped' : undefined;
}
