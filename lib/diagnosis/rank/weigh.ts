import { MINUTE } from '@/lib/platform/duration';
import type { Clue, Symptom } from '../clue';

export type Weighed = Clue & { weight: number };

/** Onsets this close are the same onset. */
const SLACK_MS = 2 * MINUTE;
/** A cause may work for a while before it shows, but cannot come after its effect. */
const HALVES_EARLIER_MS = 20 * MINUTE;
const HALVES_LATER_MS = 2 * MINUTE;
const UNMEASURED_FIT = 0.8;
const LEAST_FIT = 0.2;

/** From 0 to 1: whether what began then can have caused what began at `onset`. */
export function timeliness(began: number | null, onset: number): number {
  if (began === null) return 1;
  const off = Math.max(0, Math.abs(began - onset) - SLACK_MS);
  return 2 ** (-off / (began > onset ? HALVES_LATER_MS : HALVES_EARLIER_MS));
}

/** How much a clue says about this symptom, as opposed to how loud it is. */
export function weigh(clue: Clue, symptom: Symptom): Weighed {
  const { strength, explains, began } = clue;
  if (symptom.kind === 'unclear') return { ...clue, weight: strength * UNMEASURED_FIT };
  // A measured share was taken over the symptom's own time, so its timing is already in it.
  const fit =
    explains === null
      ? UNMEASURED_FIT * timeliness(began, symptom.began)
      : LEAST_FIT + (1 - LEAST_FIT) * Math.sqrt(Math.min(1, Math.max(0, explains)));
  return { ...clue, weight: strength * fit };
}

/** Clues about one service are seldom independent, so each further one counts half as much as the last. */
export function combine(clues: Weighed[]): number {
  const weights = clues.map(({ weight }) => weight).sort((a, b) => b - a);
  return 1 - weights.reduce((doubt, weight, index) => doubt * (1 - weight / 2 ** index), 1);
}
