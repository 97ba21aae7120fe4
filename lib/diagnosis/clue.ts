import type { CauseKind, Evidence } from '@/lib/incidents/cause';
import type { TimeRange } from '@/lib/platform/range';
import type { Facts } from './facts';

/** What is wrong with the subject, and the two stretches of time that everything is compared over. */
export interface Symptom {
  /** `unclear` when the subject's own figures look normal, and only what lies below it can tell. */
  kind: 'errors' | 'latency' | 'down' | 'silence' | 'resource' | 'unclear';
  text: string;
  /** It may be a minute off. */
  began: number;
  before: TimeRange;
  during: TimeRange;
}

/** One finding about one service or host. */
export interface Clue {
  serviceId: string | null;
  host: string | null;
  kind: CauseKind;
  /**
   * A `place` shows that the trouble starts here. A `reason` (CPU, a deploy, a log pattern) says why, and
   * alone is weak wherever requests can show that the service is fine.
   */
  tells: 'place' | 'reason';
  /** From 0 to 1: how far beyond chance and habit the change is. */
  strength: number;
  /** From 0 to 1: the share of the symptom that it accounts for, where that can be measured. */
  explains: number | null;
  began: number | null;
  /** The cause in one short sentence, should this clue lead. */
  title: string;
  evidence: Evidence;
  fix: string | null;
}

export interface Examination {
  clues: Clue[];
  /** What was looked at and found normal. */
  cleared: { what: string; serviceId: string | null; host: string | null }[];
  signals: number;
}

/** One kind of evidence. It is pure: the same facts always give the same clues. */
export type Examine = (facts: Facts, symptom: Symptom) => Examination;
