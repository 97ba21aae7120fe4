import { isDeepStrictEqual } from 'node:util';
import { and, isNull, ne, sql } from 'drizzle-orm';
import { db } from '@/lib/platform/database/client';
import { MINUTE, SECOND } from '@/lib/platform/duration';
import { EVERYTHING } from '@/lib/platform/live/events';
import { log } from '@/lib/platform/log';
import { startLoop } from '@/lib/platform/running';
import { hasIdAmong } from '../find';
import { checks, type Check } from '../schema';
import { ScheduledCheck, type Surroundings } from './scheduled-check';
import { shardOf, SHARDS } from './shards';

const RETRY_MS = 2 * SECOND;
/** Changes are announced; this only finds what was deleted or edited behind kogut's back. */
const SAFETY_READ_MS = 10 * MINUTE;
const STUCK_AFTER_MS = MINUTE;
/** Loading yields between slices, so that running checks keep their times. */
const SLICE = 500;

/** The checks that this worker runs: those of its shards, each at its newest revision. */
export class Roster {
  readonly running = new Map<string, ScheduledCheck>();
  private shards: number[] = [];
  private doubted = new Set<string>();
  private readAllAt = performance.now();
  private caughtUpAt = performance.now();
  private readonly loop = startLoop('check definitions', RETRY_MS, async () => {
    await this.catchUp();
    this.caughtUpAt = performance.now();
  });

  constructor(private readonly surroundings: Surroundings) {}

  get isEmptyHanded(): boolean {
    return this.shards.length === 0;
  }

  /** Definitions cannot be read, or most checks have stopped reporting. */
  isStuck(): boolean {
    const at = performance.now();
    let overdue = 0;
    for (const check of this.running.values()) if (check.isOverdue(at)) overdue++;
    return at - this.caughtUpAt > STUCK_AFTER_MS || overdue > this.running.size / 2;
  }

  hold(shards: number[]): void {
    if (isDeepStrictEqual(shards, this.shards)) return;
    this.shards = shards;
    const held = new Set(shards);
    for (const [id, { check }] of this.running) if (!held.has(shardOf(check.serial))) this.drop(id);
    this.reload([EVERYTHING]);
  }

  reload(ids: string[]): void {
    for (const id of ids) this.doubted.add(id);
    this.loop.wake();
  }

  hasten(serviceIds: string[]): void {
    const wanted = new Set(serviceIds);
    for (const scheduled of this.running.values())
      if (wanted.has(scheduled.check.serviceId)) scheduled.hasten();
  }

  stop(): Promise<void> {
    this.hold([]);
    return this.loop.stop();
  }

  private drop(id: string): void {
    this.running.get(id)?.stop();
    this.running.delete(id);
  }

  private add(row: Check): void {
    this.drop(row.id);
    try {
      const scheduled = new ScheduledCheck(row, this.surroundings);
      this.running.set(row.id, scheduled);
      scheduled.start();
    } catch (err) {
      log.error({ err, check: row.id }, 'a check cannot be run, since its definition is unreadable');
    }
  }

  private async catchUp(): Promise<void> {
    if (performance.now() - this.readAllAt > SAFETY_READ_MS) this.doubted.add(EVERYTHING);
    if (this.doubted.size === 0 || this.shards.length === 0) return this.doubted.clear();
    const { doubted } = this;
    this.doubted = new Set();
    try {
      await this.compare(doubted.has(EVERYTHING) ? null : [...doubted]);
    } catch (error) {
      this.doubted.add(EVERYTHING);
      throw error;
    }
  }

  private async compare(ids: string[] | null): Promise<void> {
    const { shards } = this;
    const runsHere = and(
      sql`${checks.serial} % ${SHARDS} = any(${sql.param(shards)}::int[])`,
      isNull(checks.archivedAt),
      ne(checks.status, 'paused'),
      ne(checks.kind, 'heartbeat'),
      isNull(checks.hostName),
    );
    const stored = await db()
      .select({ id: checks.id, revision: checks.revision })
      .from(checks)
      .where(and(runsHere, ids ? hasIdAmong(ids) : undefined));
    const revisions = new Map(stored.map(({ id, revision }) => [id, revision]));
    for (const id of ids ?? this.running.keys()) {
      if (this.running.get(id)?.revision !== revisions.get(id)) this.drop(id);
    }

    const missing = [...revisions.keys()].filter((id) => !this.running.has(id));
    while (missing.length > 0) {
      const rows = await db()
        .select()
        .from(checks)
        .where(and(runsHere, hasIdAmong(missing.splice(0, SLICE))));
      // New shards have asked for another pass.
      if (this.shards !== shards) return;
      for (const row of rows) this.add(row);
    }
    if (!ids) this.readAllAt = performance.now();
  }
}
