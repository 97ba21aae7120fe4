import type { Cover } from '@/lib/holds/read';
import { timelineEntry, type IncidentState, type TimelineEntry, type Told } from '../reconcile/state';

/** An incident under review. Its steps change `row`, a copy of what is `stored`. */
export class Case {
  readonly row: IncidentState;
  readonly timeline: TimelineEntry[] = [];
  /** The failing incidents that are folded into it. */
  readonly dependents: Case[] = [];
  /** Whether it changed, or reached a time that it was waiting for. */
  readonly isDue: boolean;
  /** Its quiet has just ended, so those who were told before hear that it goes on. */
  resumes = false;

  constructor(
    readonly stored: IncidentState,
    private readonly now: number,
  ) {
    this.row = { ...stored, reviewAt: null };
    this.isDue = stored.reviewAt !== null && stored.reviewAt <= now;
  }

  get isFailing(): boolean {
    return this.row.resolvedAt === null && this.row.settlesAt === null;
  }

  /** Trouble that ended before anyone could hear of it is still told, once. */
  get isWorthTelling(): boolean {
    return this.isFailing || this.row.news === 'opened';
  }

  /** It and what it explains. */
  get members(): IncidentState[] {
    return [this.row, ...this.dependents.map(({ row }) => row)];
  }

  lookAgainAt(time: number): void {
    this.row.reviewAt = Math.min(this.row.reviewAt ?? time, time);
  }

  record(kind: TimelineEntry['kind'], told: Told, incidentId = this.row.id): void {
    this.timeline.push(timelineEntry({ ...this.row, id: incidentId }, { kind, ts: this.now }, told));
  }
}

export type CoverOf = (incident: IncidentState) => Cover | null;
