import { eq } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { db, type Database } from '@/lib/platform/database/client';
import { MINUTE, SECOND } from '@/lib/platform/duration';
import { paces } from './schema';

const SENT_SINGLY = 3;
const BURST_ENDS_AFTER_MS = MINUTE;
/** A flood is gathered for longer than a trickle. */
const GATHER_MS = { least: 10 * SECOND, most: 30 * SECOND, perIncident: 3 * SECOND };

type Pace = Omit<typeof paces.$inferSelect, 'destination'>;

interface Sending {
  gapMs: number;
  digests: boolean;
  /** How many incidents the message was about. */
  carried: number;
}

const burstAt = ({ burst, sentAt }: Pace, time: number) => (time - sentAt > BURST_ENDS_AFTER_MS ? 0 : burst);

function paceAfter(before: Pace, { gapMs, digests, carried }: Sending, time: number): Pace {
  const burst = burstAt(before, time) + 1;
  const gatherMs = Math.min(Math.max(carried * GATHER_MS.perIncident, GATHER_MS.least), GATHER_MS.most);
  const gathers = digests && burst >= SENT_SINGLY;
  const gathersUntil = gathers ? Math.max(before.gathersUntil, time + gatherMs) : 0;
  return { sentAt: time, nextAt: time + gapMs, burst, gathersUntil };
}

async function readPace(database: Database, destination: string): Promise<Pace | undefined> {
  const [row] = await database.select().from(paces).where(eq(paces.destination, destination));
  return row;
}

/** Makes destinations take one message at a time. Resolves to when each stops gathering. */
export async function pace(tx: Database, destinations: string[]): Promise<Map<string, number>> {
  if (destinations.length === 0) return new Map();
  const rows = await tx.$client<{ destination: string; until: number }[]>`
    with known as (select * from outbox_paces where destination = any(${destinations}::text[])),
    added as (
      insert into outbox_paces (destination)
      select unnest(${destinations}::text[]) except select destination from known on conflict do nothing
    )
    select destination, gathers_until as until from known`;
  return new Map(rows.map(({ destination, until }) => [destination, until]));
}

/** Whether it has just had its few single messages. */
export async function isInBurst(destination: string): Promise<boolean> {
  const current = await readPace(db(), destination);
  return current !== undefined && burstAt(current, now()) >= SENT_SINGLY;
}

export async function recordPace(tx: Database, destination: string, sending: Sending): Promise<void> {
  const before = (sending.digests || sending.gapMs > 0) && (await readPace(tx, destination));
  if (!before) return;
  await tx
    .update(paces)
    .set(paceAfter(before, sending, now()))
    .where(eq(paces.destination, destination));
}
