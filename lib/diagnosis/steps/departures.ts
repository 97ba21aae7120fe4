import { SECOND } from '@/lib/platform/duration';
import { findSwitch, isAsRare, leastChance } from '../statistics/switch-point';
import { questionsFor, type Question } from './questions';
import type { Visit } from './visits';

/** A path is usual when nine requests in ten take it. */
const MOST_STRAYS = 0.1;
/** Before the correction for the number of questions. */
const NOTABLE_CHANCE = 0.002;
/** After it. One too weak to be a clue may still account for another. */
const MOST_CHANCE = 0.05;
/** Spans and lines are sent in batches, so the newest traces lack some. */
const LATE_MS = 15 * SECOND;

/** One trace's answer. The visits of a trace are not independent, so it gives only one. */
export interface Answer {
  visit: Visit;
  departs: boolean;
}

/** A kind of request that has left its usual path. */
export interface Departure extends Question {
  serviceId: string;
  endpoint: string;
  began: number;
  before: Answer[];
  after: Answer[];
  /** That any of the questions asked would give so clear a switch by chance. */
  chance: number;
}

interface Options {
  /** No switch is sought before it. */
  earliest: number;
  /** Whether all of the visit's log lines are known. */
  hasLines: (visit: Visit) => boolean;
}

function answersTo({ ask, step, per }: Question, visits: Visit[], { hasLines }: Options): Answer[] {
  const needsLines = step.type === 'line' || per?.type === 'line';
  const byTrace = new Map<string, Answer>();
  for (const visit of visits) {
    const departs = needsLines && !hasLines(visit) ? null : ask(visit);
    if (departs === null) continue;
    const given = byTrace.get(visit.span.traceId);
    if (!given) byTrace.set(visit.span.traceId, { visit, departs });
    else if (departs && !given.departs) Object.assign(given, { visit, departs });
  }
  return [...byTrace.values()];
}

/** New errors are a kind of evidence of their own, so the many other questions do not count against them. */
export const isNewError = ({ how, step }: Question) => how === 'new' && step.isError;

/** Each list holds the visits of one service and endpoint, oldest first. */
export function findDepartures(
  kinds: Visit[][],
  options: Options,
): { departures: Departure[]; asked: number } {
  const found: Departure[] = [];
  const powers = { errors: [] as number[], others: [] as number[] };
  const familyOf = (question: Question) => (isNewError(question) ? powers.errors : powers.others);

  for (const visits of kinds) {
    // Steps that always come together are one test.
    const tested = new Set<string>();
    for (const question of questionsFor(visits)) {
      const answers = answersTo(question, visits, options);
      const outcomes = answers.map(({ departs }) => departs);
      const power = leastChance(outcomes.length, outcomes.filter(Boolean).length);
      if (power > NOTABLE_CHANCE) continue;
      const key = `${isNewError(question)} ${outcomes.map(Number).join('')}`;
      if (!tested.has(key)) familyOf(question).push(power);
      tested.add(key);

      const early = answers.filter(({ visit }) => visit.span.start < options.earliest).length;
      const point = findSwitch(outcomes, early, MOST_STRAYS);
      if (!point || point.chance > NOTABLE_CHANCE) continue;
      const [before, after] = [answers.slice(0, point.at), answers.slice(point.at)];
      const { serviceId, endpoint, start: began } = after[0]!.visit.span;
      const lasted = after.findLast(({ departs }) => departs)!.visit.span.start - began;
      if (question.how !== 'new' && lasted < LATE_MS) continue;
      found.push({ ...question, serviceId, endpoint, began, before, after, chance: point.chance });
    }
  }

  // Tarone's correction: a test with too few outcomes to reach this chance could not have misled.
  const corrected = found.map((departure) => {
    const rivals = familyOf(departure).filter((power) => isAsRare(power, departure.chance)).length;
    return { ...departure, chance: Math.min(1, rivals * departure.chance) };
  });
  const departures = corrected.filter(({ chance }) => chance <= MOST_CHANCE);
  return { departures, asked: powers.errors.length + powers.others.length };
}
