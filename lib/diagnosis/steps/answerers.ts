import type { Clue } from '../clue';
import type { Scope } from '../scope';
import { nameIn } from '../spans/show';

/** The clue of a caller that left its path, and the callee after whose answer it did so. */
export interface BreakOff {
  clue: Clue;
  answererId: string | null;
}

/** What is left of a clue's strength for the less likely of the two ends. */
const LESS_LIKELY = 0.5;

/**
 * A wrong answer shows only in the caller. When one caller breaks off after it, the callee is the second
 * suspect; when several do, the first.
 */
export function suspectAnswerers(breakOffs: BreakOff[], scope: Scope): Clue[] {
  return breakOffs.flatMap(({ clue, answererId }) => {
    if (!answererId || !scope.candidates.has(answererId)) return clue;
    const isShared = breakOffs.some(
      (other) =>
        other.answererId === answererId &&
        other.clue.serviceId !== clue.serviceId &&
        other.clue.strength >= clue.strength * LESS_LIKELY,
    );
    const [caller, callee] = [nameIn(scope, clue.serviceId), nameIn(scope, answererId)];
    const text = `${caller} breaks off right after ${callee} answers: ${clue.evidence.text}`;
    const ofCallee = {
      ...clue,
      serviceId: answererId,
      title: `${callee} may give wrong answers`,
      evidence: { ...clue.evidence, text },
      fix: `Compare what ${callee} answers to ${caller} with what it used to.`,
    };
    const [likely, other] = isShared ? [ofCallee, clue] : [clue, ofCallee];
    return [likely, { ...other, strength: other.strength * LESS_LIKELY }];
  });
}
