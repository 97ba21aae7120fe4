import { isDeepStrictEqual } from 'node:util';
import type { Notice } from '../messages/notice';
import type { IncidentState, TimelineEntry } from '../reconcile/state';
import { address, type Audience } from './address';
import type { Burning } from './burning';
import { Case, type CoverOf } from './case';
import { Dependencies, type Edge } from './dependencies';
import { Folding } from './fold';
import { applyHolds } from './hold';
import { edgesToDeadHosts, servicesInDoubt, type Hosted } from './hosting';

export interface Situation extends Audience {
  /** Oldest first. With one that has a dependency, a dependent or a host, all such that are open. */
  incidents: IncidentState[];
  edges: Edge[];
  burning: Burning;
  hosted: Hosted[];
  coverOf: CoverOf;
}

export interface Verdicts {
  changed: IncidentState[];
  /** The ids of those that have a new root. */
  joined: string[];
  timeline: TimelineEntry[];
  /** Critical ones first. */
  notices: Notice[];
  /** The services whose checks should run now. */
  rechecks: string[];
}

function noticesOf(each: Case, situation: Situation, now: number): Notice[] {
  const { row } = each;
  const isHeld = applyHolds(each, situation.coverOf);
  if (row.folded || row.waitsUntil !== null) return [];
  const notices = !isHeld && each.isWorthTelling ? address(each, situation, now) : [];
  Object.assign(row, { news: null, stoodAlone: true });
  return notices;
}

/**
 * Compares what each channel has heard with what it should have by now. It goes by the state alone, so
 * whatever was missed, and however, the next review makes up for it. It changes nothing itself.
 */
export function decideWhoHears(situation: Situation, now: number): Verdicts {
  const cases = situation.incidents.map((row) => new Case(row, now));
  const { edges, burning, hosted } = situation;
  const dependencies = new Dependencies([...edges, ...edgesToDeadHosts(hosted)]);
  const rechecks = new Folding(cases, dependencies, servicesInDoubt(hosted, now), burning, now).run();
  const notices = cases
    .toSorted((a, b) => Number(b.row.severity === 'critical') - Number(a.row.severity === 'critical'))
    .flatMap((each) => noticesOf(each, situation, now));
  return {
    changed: cases.filter(({ row, stored }) => !isDeepStrictEqual(row, stored)).map(({ row }) => row),
    joined: cases.filter(({ row, stored }) => row.rootId !== stored.rootId).map(({ row }) => row.id),
    timeline: cases.flatMap(({ timeline }) => timeline),
    notices,
    rechecks,
  };
}
