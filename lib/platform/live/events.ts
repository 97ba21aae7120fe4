import type { Sql } from 'postgres';
import { connect, db, directDatabaseUrl, type Database } from '../database/client';
import { MINUTE, SECOND } from '../duration';
import { processWide } from '../process-wide';
import { startLoop, type Loop, type Running } from '../running';

/** Stands for every key: sent when a listener may have missed something. */
export const EVERYTHING = '*';

export interface Notice {
  /** Null when it concerns every project. */
  projectId: string | null;
  keys: string[];
}

type Listener = (notice: Notice) => void;

const CHANNEL = 'kogut_events';
const KEPT_MS = 2 * MINUTE;
const POLL_MS = SECOND;
/** While NOTIFY is known to arrive, polling is only a safety net. */
const POLL_WHILE_LISTENING_MS = 5 * SECOND;

/**
 * Tells every process, once the transaction commits. NOTIFY holds a cluster-wide lock through the
 * commit, so this stays out of ingestion.
 */
export async function publish(tx: Database, topic: string, projectId: string | null, keys: string[] = []) {
  await tx.$client`
    with added as (insert into events (topic, project_id, keys) values (${topic}, ${projectId}, ${keys}::text[]))
    select pg_notify(${CHANNEL}, '')`;
}

export async function pruneEvents(): Promise<void> {
  await db().$client`delete from events where created_at < now() - ${KEPT_MS}::int * interval '1 ms'`;
}

class Feed {
  readonly listeners = new Set<{ topic: string; listener: Listener }>();
  readonly ready: Promise<void>;
  private readonly loop: Loop;
  private readonly direct: Sql = connect(directDatabaseUrl(), { max: 1 });
  private snapshot: string | null = null;
  private readAt = -Infinity;
  private notified = false;
  private notifyArrives = false;

  constructor() {
    let firstReadEnded: () => void;
    this.ready = new Promise((resolve) => (firstReadEnded = resolve));
    this.loop = startLoop('events', POLL_MS, () => this.readIfDue().finally(firstReadEnded));
    const hasten = () => {
      this.notified = this.notifyArrives = true;
      this.loop.wake();
    };
    const lost = () => (this.notifyArrives = false);
    // Behind a pooler LISTEN succeeds and hears next to nothing; polling then carries everything.
    this.direct.listen(CHANNEL, hasten, undefined, lost).catch(lost);
  }

  private async readIfDue(): Promise<void> {
    const idleMs = performance.now() - this.readAt;
    if (this.notifyArrives && !this.notified && idleMs < POLL_WHILE_LISTENING_MS) return;
    const wasNotified = this.notified;
    this.notified = false;
    const notices = await this.read();
    if (notices.length > 0 && !wasNotified && !this.notified) this.notifyArrives = false;
    const mayHaveMissed = idleMs > KEPT_MS / 2;
    this.readAt = performance.now();
    for (const { topic, listener } of this.listeners) {
      if (mayHaveMissed && Number.isFinite(idleMs)) listener({ projectId: null, keys: [EVERYTHING] });
      for (const notice of notices) if (notice.topic === topic) listener(notice);
    }
  }

  // Sequence numbers commit out of order; "not visible to my last snapshot" misses nothing.
  private async read(): Promise<(Notice & { topic: string })[]> {
    const [row] = await db().$client<[{ snapshot: string; notices: (Notice & { topic: string })[] }]>`
      select pg_current_snapshot()::text as snapshot, coalesce((
        select json_agg(json_build_object('topic', topic, 'projectId', project_id, 'keys', keys))
        from events
        where xid >= pg_snapshot_xmin(${this.snapshot}::pg_snapshot)
          and not pg_visible_in_snapshot(xid, ${this.snapshot}::pg_snapshot)
      ), '[]') as notices`;
    this.snapshot = row.snapshot;
    return row.notices;
  }

  async close(): Promise<void> {
    await Promise.all([this.loop.stop(), this.direct.end({ timeout: 0 })]);
  }
}

const shared = processWide('events', (): { feed?: Feed } => ({}));

/** Hears of everything published on a topic after this resolves. One poll serves the whole process. */
export async function subscribe(topic: string, listener: Listener): Promise<Running> {
  const feed = (shared.feed ??= new Feed());
  const entry = { topic, listener };
  feed.listeners.add(entry);
  await feed.ready;
  return {
    async stop() {
      if (!feed.listeners.delete(entry) || feed.listeners.size > 0) return;
      shared.feed = undefined;
      await feed.close();
    },
  };
}
