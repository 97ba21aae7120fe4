import { SECOND } from '@/lib/platform/duration';
import { LINGER_LOOK_MS, lingers, SPANS_MS, type Burning } from './burning';
import type { Case } from './case';
import type { Dependencies } from './dependencies';
import { nodeOf } from './hosting';

/** A check with the default retries confirms a refused connection in 4 s. */
export const VERDICT_MS = 5 * SECOND;
/** Two runs, since a service may need a moment to reconnect, and a recovery is confirmed too. */
const RECOVERY_MS = 12 * SECOND;
const SECOND_RUN_MS = RECOVERY_MS / 2;
/** Extra runs are spaced out, so thousands take longer. */
const RECOVERY_MS_EACH = 20;
/** Samples do not wake the review, so it looks for one this often. */
const HOST_LOOK_MS = SECOND;

/** Puts incidents under the outages that explain them, and lets them out again. */
export class Folding {
  private readonly rechecks = { own: [] as string[], above: [] as string[], below: [] as string[] };
  private readonly byId: Map<string, Case>;
  private readonly recoveryMs: number;

  constructor(
    private readonly cases: Case[],
    private readonly dependencies: Dependencies,
    private readonly withHostsInDoubt: Set<string>,
    private readonly burning: Burning,
    private readonly now: number,
  ) {
    this.byId = new Map(cases.map((each) => [each.row.id, each]));
    const folded = cases.filter(({ row }) => row.folded);
    this.recoveryMs = Math.max(RECOVERY_MS, folded.length * RECOVERY_MS_EACH);
  }

  /** Returns the services whose checks should run now. */
  run(): string[] {
    const outages = this.cases.filter(({ row }) => row.severity === 'critical');
    const ofSlowness = this.outageRoots(outages);
    // Slowness that makes callers fail shows as failed calls, so slowness alone explains no failure.
    const ofFailure = this.outageRoots(outages.filter((each) => !this.isOnlySlow(each)));
    const slow = this.rootsAmong(this.cases.filter((each) => each.isFailing && this.isSlowdown(each)));
    for (const each of this.cases) {
      const { serviceId, news } = each.row;
      if (serviceId === null) continue;
      const { failing, brief } = this.isOnlySlow(each) ? ofSlowness : ofFailure;
      // An outage that is over explains only what nobody has heard of either.
      const outage = failing.get(serviceId) ?? (news === 'opened' ? brief.get(serviceId) : undefined);
      const root = outage ?? (this.isSlowdown(each) ? slow.get(serviceId) : undefined);
      // While both are given their moment to recover, neither becomes the other's root.
      const isPremature = root && this.isRecovering(root) && this.isRecovering(each);
      this.place(each, serviceId, isPremature ? undefined : root);
    }
    const { own, above, below } = this.rechecks;
    return [...new Set([...own, ...this.dependencies.above(above), ...this.dependencies.below(below)])];
  }

  private outageRoots(outages: Case[]) {
    return {
      failing: this.rootsAmong(outages.filter(({ isFailing }) => isFailing)),
      brief: this.rootsAmong(outages.filter(({ isWorthTelling }) => isWorthTelling)),
    };
  }

  private isOnlySlow({ row }: Case): boolean {
    return this.burning.get(row.id)?.isOnlySlow ?? false;
  }

  private rootsAmong(outages: Case[]): Map<string, Case | undefined> {
    const byNode = new Map(outages.map((each) => [nodeOf(each.row), each]));
    const roots = this.dependencies.rootsOf([...byNode.keys()].filter((node) => node !== null));
    return new Map([...roots].map(([serviceId, rootId]) => [serviceId, byNode.get(rootId)]));
  }

  /** Slow requests spread to callers as failures do, which no other warning does. */
  private isSlowdown({ row }: Case): boolean {
    return row.severity === 'warning' && this.burning.has(row.id);
  }

  private isRecovering({ stored: { folded, waitsUntil } }: Case): boolean {
    return folded && (waitsUntil === null || waitsUntil > this.now);
  }

  private place(each: Case, serviceId: string, root: Case | undefined): void {
    const { row } = each;
    // A warning that people already know of, such as a certificate's, has nothing to do with the outage.
    const isExplicable =
      row.severity === 'critical' || row.folded || row.pagedSince === null || this.isSlowdown(each);
    if (root && isExplicable && each.isWorthTelling) this.fold(each, root);
    if (!row.folded) return this.awaitVerdict(each, serviceId);
    if (!each.isFailing) return this.noteRecovery(each, serviceId);
    if (!root?.isFailing) this.awaitRecovery(each, serviceId);
  }

  private fold(each: Case, root: Case): void {
    const { row } = each;
    if (!row.folded || row.rootId !== root.row.id) {
      each.record('folded', { title: `Part of: ${root.row.title}` });
      each.record('alert', row, root.row.id);
    }
    Object.assign(row, { folded: true, rootId: root.row.id, waitsUntil: null, news: null });
    root.dependents.push(each);
  }

  private noteRecovery(each: Case, serviceId: string): void {
    const { row } = each;
    row.waitsUntil = null;
    if (row.rootId === null) return;
    // It may be the first sign that the outage is over.
    if (each.isDue && this.byId.get(row.rootId)?.isFailing) this.rechecks.above.push(serviceId);
    if (row.resolvedAt === null) return;
    each.record(
      'cleared',
      { title: `Cleared: ${row.title}`, recovered: row.closeReason === null },
      row.rootId,
    );
  }

  /** A dependent often fails before the check of what it depends on has run, or its host is missed. */
  private awaitVerdict(each: Case, serviceId: string): void {
    const { row } = each;
    if (row.news !== null && row.waitsUntil === null) {
      if (row.severity === 'critical' && each.isFailing) this.rechecks.below.push(serviceId);
      if (this.dependencies.hasAny(serviceId)) {
        row.waitsUntil = this.now + VERDICT_MS;
        this.rechecks.above.push(serviceId);
      }
      if (this.burning.has(row.id)) row.waitsUntil = this.now + SPANS_MS;
    }
    if (row.news !== null && row.severity === 'critical' && this.withHostsInDoubt.has(serviceId))
      row.waitsUntil = Math.max(row.waitsUntil ?? 0, this.now + HOST_LOOK_MS);
    if (row.waitsUntil !== null && row.waitsUntil > this.now) each.lookAgainAt(row.waitsUntil);
    else row.waitsUntil = null;
  }

  /** And it is seen to recover later. */
  private awaitRecovery(each: Case, serviceId: string): void {
    const { row } = each;
    if (row.waitsUntil !== null && row.waitsUntil <= this.now) {
      if (!lingers(this.burning.get(row.id), this.now)) return this.release(each);
      row.waitsUntil = this.now + LINGER_LOOK_MS;
      return each.lookAgainAt(row.waitsUntil);
    }
    if (row.waitsUntil === null || each.isDue) this.rechecks.own.push(serviceId);
    if (row.waitsUntil === null) {
      const hasJustRecovered = this.byId.get(row.rootId ?? '')?.isDue;
      row.waitsUntil = this.now + (hasJustRecovered ? this.recoveryMs : VERDICT_MS);
      if (!hasJustRecovered) this.rechecks.above.push(serviceId);
    }
    const secondRunAt = row.waitsUntil - SECOND_RUN_MS;
    each.lookAgainAt(secondRunAt > this.now ? secondRunAt : row.waitsUntil);
  }

  private release(each: Case): void {
    Object.assign(each.row, { folded: false, waitsUntil: null });
    // Not at each flip of a root that has yet to settle.
    each.resumes = this.byId.get(each.row.rootId ?? '')?.row.settlesAt == null;
    each.record('unfolded', { title: 'Still failing, though what it depends on is not' });
  }
}
