import type { Step, Visit } from './visits';

const FIRST_VISITS = 5;
/** Keeps the work in bounds where every span has a name of its own. */
const MOST_STEPS = 200;
const MOST_REPEATED = 12;
const MOST_OPTIONAL = 40;
const FEWEST_TOGETHER = 10;

/** One way in which a visit can leave the usual path of its kind. */
export interface Question {
  how: 'missing' | 'new' | 'repeated';
  step: Step;
  /** What the step is counted against, or is expected with. Null is the request. */
  per: Step | null;
  /** Null when the visit cannot tell. */
  ask: (visit: Visit) => boolean | null;
}

/** How often the step is taken for each time that `per` is. */
export function ratioIn({ counts }: Visit, step: Step, per: Step | null): number | null {
  const [own, other] = [counts.get(step), per ? counts.get(per) : 1];
  return own && other ? own / other : null;
}

/** A loop's length follows its data, but the steps in its body keep their proportion. */
function proportion(visits: Visit[], step: Step, per: Step | null): Question {
  const first = visits.flatMap((visit) => ratioIn(visit, step, per) ?? []).slice(0, FIRST_VISITS);
  const usual = first.sort((a, b) => a - b)[first.length >> 1];
  const ask = (visit: Visit) => {
    const ratio = ratioIn(visit, step, per);
    return ratio === null ? null : ratio !== usual;
  };
  return { how: 'repeated', step, per, ask };
}

/**
 * One span name may cover many kinds of request, so that no step is usual. A step that always came with
 * another is still expected wherever that other is taken.
 */
function companions(visits: Visit[], steps: Step[]): Question[] {
  const early = visits.slice(0, Math.ceil(visits.length / 4));
  const having = (step: Step) => early.filter(({ counts }) => counts.has(step));
  const optional = steps.filter((step) => having(step).length < early.length * 0.9).slice(0, MOST_OPTIONAL);
  return optional.flatMap((per) => {
    const examples = having(per);
    if (examples.length < FEWEST_TOGETHER) return [];
    return optional
      .filter((step) => step !== per && examples.every(({ counts }) => counts.has(step)))
      .map((step): Question => {
        const ask = ({ counts }: Visit) => (counts.has(per) ? !counts.has(step) : null);
        return { how: 'missing', step, per, ask };
      });
  });
}

/** For the visits of one kind, oldest first. Order is never asked, since it changes with timing alone. */
export function questionsFor(visits: Visit[]): Question[] {
  const seen = new Map<Step, number>();
  const repeats = new Set<Step>();
  for (const [step, count] of visits.flatMap(({ counts }) => [...counts])) {
    seen.set(step, (seen.get(step) ?? 0) + 1);
    if (count > 1) repeats.add(step);
  }
  const steps = [...seen.keys()].sort((a, b) => seen.get(b)! - seen.get(a)!).slice(0, MOST_STEPS);
  const repeated = steps.filter((step) => repeats.has(step)).slice(0, MOST_REPEATED);
  return [
    ...steps.flatMap((step): Question[] => [
      { how: 'new', step, per: null, ask: ({ counts }) => counts.has(step) },
      { how: 'missing', step, per: null, ask: ({ counts }) => !counts.has(step) },
    ]),
    ...companions(visits, steps),
    ...repeated.flatMap((step, i) =>
      [null, ...repeated.slice(0, i)].map((per) => proportion(visits, step, per)),
    ),
  ];
}
