import { chanceOfHigherShare } from './proportions';

/** Where a run of yes-or-no outcomes turns to yes. */
export interface SwitchPoint {
  /** The first outcome after the switch. */
  at: number;
  /** Corrected for the places that were tried. */
  chance: number;
}

/** Allows for rounding when two chances are compared. */
export const isAsRare = (chance: number, other: number) => chance <= other * 1.01;

const chanceAt = (at: number, total: number, yes: number, yesAfter: number) =>
  chanceOfHigherShare({ hits: yes - yesAfter, total: at }, { hits: yesAfter, total: total - at });

/** The least chance that any order of these outcomes could have. */
export const leastChance = (total: number, yes: number) => chanceAt(total - yes, total, yes, yes);

/** The clearest switch at `earliest` or later, before which at most the share `mostBefore` is yes. */
export function findSwitch(outcomes: boolean[], earliest: number, mostBefore: number): SwitchPoint | null {
  const total = outcomes.length;
  const yes = outcomes.filter(Boolean).length;
  let best: SwitchPoint | null = null;
  for (let at = 0, yesBefore = 0; at < total; yesBefore += Number(outcomes[at++])) {
    if (at < earliest || !outcomes[at] || yesBefore > at * mostBefore) continue;
    const chance = chanceAt(at, total, yes, yes - yesBefore);
    if (chance < (best?.chance ?? 1)) best = { at, chance };
  }
  if (!best) return null;

  // Only places that could have done as well count as tries, and neighbours are nearly the same try.
  let tries = 0;
  for (let at = 1; at < total && tries < 2 * Math.log(total); at++) {
    if (isAsRare(chanceAt(at, total, yes, Math.min(yes, total - at)), best.chance)) tries++;
  }
  return { at: best.at, chance: Math.min(1, best.chance * tries) };
}
