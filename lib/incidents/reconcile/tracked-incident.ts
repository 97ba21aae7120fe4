import { describeDuration, MINUTE, SECOND } from '@/lib/platform/duration';
import { describeEnding } from '../messages/wording';
import {
  timelineEntry,
  type Alert,
  type Decisions,
  type IncidentState,
  type TimelineEntry,
  type Told,
} from './state';

/** Failing again within this long is the same trouble. */
export const RELAPSE_WINDOW_MS = 10 * MINUTE;
const SHORTEST_SETTLE_MS = 30 * SECOND;

/** The steps of one incident's life. Each notes its rows and timeline entry, and asks for a review. */
export class TrackedIncident {
  /** Both by key, oldest first. Warnings that began during an outage wait in it until it ends. */
  readonly leading = new Map<string, Alert>();
  readonly lesser = new Map<string, Alert>();
  private readonly clearedAt = new Map<string, number>();

  constructor(
    readonly row: IncidentState,
    private readonly decisions: Decisions,
    private readonly now: number,
  ) {}

  get isOpen(): boolean {
    return this.row.resolvedAt === null;
  }

  /** Whether an alert that starts then belongs here. */
  takes(at: number): boolean {
    const { closedAt, closeReason, folded } = this.row;
    // What ended as part of an outage upstream was that one's trouble.
    return closedAt === null || (closeReason === null && !folded && at - closedAt <= RELAPSE_WINDOW_MS);
  }

  /** Files an alert of this incident by its present state. */
  track(alert: Alert): void {
    const isLeading = alert.severity === this.row.severity;
    const active = isLeading ? this.leading : this.lesser;
    if (alert.clearedAt === null) active.set(alert.key, alert);
    else {
      if (active.get(alert.key) === alert) active.delete(alert.key);
      if (isLeading) this.clearedAt.set(alert.key, alert.clearedAt);
    }
  }

  open(alert: Alert, at: number): void {
    this.adopt(alert);
    this.record('opened', at, alert);
    this.announce('opened');
  }

  escalate(alert: Alert, at: number): void {
    const fresh = { relapses: 0, longestGapMs: 0, healthySince: null, settlesAt: null };
    this.update({ severity: 'critical', escalatedAt: at, ...fresh });
    this.clearedAt.clear();
    this.adopt(alert);
    this.record('escalated', at, alert);
    this.announce('updated');
  }

  join(alert: Alert, at: number): void {
    const { isOpen: wasOpen, row } = this;
    this.adopt(alert);
    this.record(wasOpen ? 'alert' : 'reopened', at, alert);
    if (alert.severity !== row.severity) return;

    const healthySince = row.resolvedAt ?? row.healthySince;
    if (healthySince !== null) {
      const longestGapMs = Math.max(row.longestGapMs, at - healthySince);
      const failing = { resolvedAt: null, closedAt: null, healthySince: null, settlesAt: null };
      this.update({ relapses: row.relapses + 1, longestGapMs, ...failing });
    }
    // An acknowledgement covers what was failing lately, and nothing else.
    const explained = at - (this.clearedAt.get(alert.key) ?? -Infinity) <= RELAPSE_WINDOW_MS;
    if (!wasOpen) this.announce('opened');
    else if (row.acknowledgedAt !== null && !explained) this.announce('updated');
  }

  /** Ends it, or lets it settle, once none of its own alerts is left. */
  conclude(at: number, reason: string | null): void {
    const { row } = this;
    if (!this.isOpen || this.leading.size > 0 || row.settlesAt !== null) return;
    if (reason !== null || row.relapses === 0) return this.resolve(at, at, reason);
    const settleMs = Math.min(Math.max(2 * row.longestGapMs, SHORTEST_SETTLE_MS), RELAPSE_WINDOW_MS);
    this.update({ healthySince: at, settlesAt: at + settleMs });
  }

  settleBy(time: number): void {
    const { healthySince, settlesAt } = this.row;
    if (healthySince !== null && settlesAt !== null && settlesAt <= time)
      this.resolve(healthySince, settlesAt, null);
  }

  followLeader(): void {
    const [leader] = this.leading.values();
    if (!leader || (leader.title === this.row.title && leader.detail === this.row.detail)) return;
    this.update({ title: leader.title, detail: leader.detail });
  }

  record(kind: TimelineEntry['kind'], ts: number, told: Told): void {
    this.decisions.timeline.push(timelineEntry(this.row, { kind, ts }, told));
  }

  private resolve(endedAt: number, closedAt: number, reason: string | null): void {
    const at = Math.max(endedAt, this.row.openedAt);
    this.update({ resolvedAt: at, closedAt, closeReason: reason, healthySince: null, settlesAt: null });
    const settled = closedAt > at ? `Healthy for ${describeDuration(closedAt - at)}` : null;
    this.record('resolved', closedAt, {
      title: reason === null ? 'Resolved' : 'Closed',
      detail: reason === null ? settled : describeEnding(reason),
      recovered: reason === null,
    });
    this.decisions.endings.push({ incidentId: this.row.id, at, reason });
  }

  private adopt(alert: Alert): void {
    alert.incidentId = this.row.id;
    this.decisions.alerts.add(alert);
    this.track(alert);
    this.followLeader();
  }

  private announce(news: NonNullable<IncidentState['news']>): void {
    const { round, news: untold } = this.row;
    this.update({ acknowledgedAt: null, acknowledgedBy: null, pagedSince: null });
    this.update({ round: round + 1, news: untold === 'opened' ? untold : news });
  }

  private update(fields: Partial<IncidentState>): void {
    this.decisions.incidents.add(Object.assign(this.row, fields, { reviewAt: this.now }));
  }
}
