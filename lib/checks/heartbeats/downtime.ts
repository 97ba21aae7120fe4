import { now } from '@/lib/platform/clock';
import { db, type Database } from '@/lib/platform/database/client';
import { DAY, SECOND } from '@/lib/platform/duration';
import { processWide } from '@/lib/platform/process-wide';
import type { TimeRange } from '@/lib/platform/range';
import { startLoop, type Running } from '@/lib/platform/running';

export const ATTEND_MS = 5 * SECOND;
/** Web's sign of life is overdue, so deadlines wait until it is clear why. */
const DOUBT_MS = 7 * SECOND;
const ABSENT_MS = 12 * SECOND;
const KEPT_MS = 400 * DAY;
const MOST_READ = 100;

const trouble = processWide('ping-trouble', (): { range?: TimeRange } => ({}));

/** Remembers that this process could not store or read pings, until it can say so. */
export function noteTrouble(): void {
  trouble.range = { from: trouble.range?.from ?? now(), to: now() };
}

export const hasTroubleToReport = () => trouble.range !== undefined;

/** Gives a sign of life, and records as downtime a silence before it that was longer than `toleratedMs`. */
export async function attend(part: 'web' | 'worker', toleratedMs = ABSENT_MS): Promise<void> {
  const { range } = trouble;
  const at = now();
  await db().$client`
    with silence as (
      select (extract(epoch from now() - seen_at) * 1000)::bigint as ms from ping_attendance where part = ${part}
    ), seen as (
      insert into ping_attendance values (${part}, now()) on conflict (part) do update set seen_at = now()
    )
    insert into downtimes (since, until)
    select ${at}::bigint - ms, ${at}::bigint from silence where ms > ${toleratedMs}
    union all select ${range?.from ?? 0}::bigint, ${range?.to ?? 0}::bigint where ${range !== undefined}`;
  if (trouble.range === range) trouble.range = undefined;
}

/** From now on this part's silence is no downtime. */
export async function dismiss(tx: Database, part: 'web' | 'worker'): Promise<void> {
  await tx.$client`delete from ping_attendance where part = ${part}`;
}

/** Says that pings are being taken. However quick a restart was, it may have cost one. */
export function startAttendingPings(): Running {
  let toleratedMs = 0;
  return startLoop('ping attendance', ATTEND_MS, async () => {
    await attend('web', toleratedMs);
    toleratedMs = ABSENT_MS;
  });
}

/** Past downtimes, newest first, and since when web has been silent. Serverless web gives no signs and counts as on. */
export async function readDowntime(tx: Database): Promise<{ past: TimeRange[]; webSilentFrom: number }> {
  const [{ past, silentMs }] = await tx.$client<[{ past: TimeRange[]; silentMs: number | null }]>`
    select
      (select (extract(epoch from now() - seen_at) * 1000)::bigint from ping_attendance where part = 'web') as "silentMs",
      coalesce((
        select json_agg(newest) from (
          select since as "from", until as "to" from downtimes order by until desc limit ${MOST_READ}) newest
      ), '[]') as past`;
  return { past, webSilentFrom: silentMs !== null && silentMs > DOUBT_MS ? now() - silentMs : Infinity };
}

/** Pings that arrive long into web's silence show that it has moved to a serverless host. */
export async function noticeServerlessWeb(tx: Database, silentFrom: number, pingedAt: number): Promise<void> {
  if (pingedAt - silentFrom < 5 * ABSENT_MS) return;
  await dismiss(tx, 'web');
  await tx.$client`insert into downtimes (since, until) values (${silentFrom}, ${pingedAt})`;
}

export async function pruneDowntimes(): Promise<void> {
  await db().$client`delete from downtimes where until < ${now() - KEPT_MS}`;
}
