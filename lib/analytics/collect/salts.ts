import { hash, randomBytes } from 'node:crypto';
import { and, eq, gt, lte } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';
import { now } from '@/lib/platform/clock';
import { db, type Database } from '@/lib/platform/database/client';
import { SECOND } from '@/lib/platform/duration';
import { processWide } from '@/lib/platform/process-wide';
import { dayAround } from '../traffic/calendar';
import type { KnownSite } from './known-sites';
import { visitorSalts } from './schema';

/** For a web process whose clock is a little behind the worker's. */
const GRACE_MS = 10 * SECOND;

export interface Salt {
  secret: string;
  endsAt: number;
}

interface Held {
  timezone: string;
  from: number;
  to: number;
  salt: Promise<Salt>;
}

// Purged by a timer too, so that an idle process does not hold yesterday's salt.
const held = processWide(
  'visitor-salts',
  () => new LRUCache<number, Held>({ max: 10_000, ttl: 1, ttlAutopurge: true }),
);

/** Each process offers a salt, and all get the one that came first. */
async function agreeOnSalt(siteId: number, endsAt: number): Promise<Salt> {
  const [agreed] = await db()
    .insert(visitorSalts)
    .values({ siteId, endsAt, salt: randomBytes(16).toString('hex') })
    .onConflictDoUpdate({ target: [visitorSalts.siteId, visitorSalts.endsAt], set: { endsAt } })
    .returning();
  return { secret: agreed!.salt, endsAt };
}

export function saltOf({ id, timezone }: KnownSite, at: number): Promise<Salt> {
  const known = held.get(id);
  if (known?.timezone === timezone && at >= known.from && at < known.to) return known.salt;
  const day = dayAround(at, timezone);
  const salt = agreeOnSalt(id, day.to);
  held.set(id, { timezone, ...day, salt }, { ttl: day.to - at });
  salt.catch(() => held.delete(id));
  return salt;
}

/** 52 bits of a salted hash. */
export function saltedNumber({ secret }: Salt, text: string): number {
  return parseInt(hash('sha256', secret + text).slice(0, 13), 16);
}

/** Today's salt lasts to the new zone's midnight, so that today's visitors are not counted again. */
export async function moveSaltToZone(tx: Database, siteId: number, timezone: string): Promise<void> {
  const [today] = await tx
    .delete(visitorSalts)
    .where(and(eq(visitorSalts.siteId, siteId), gt(visitorSalts.endsAt, now())))
    .returning();
  if (today) await tx.insert(visitorSalts).values({ ...today, endsAt: dayAround(now(), timezone).to });
}

export async function destroyOldSalts(): Promise<void> {
  await db()
    .delete(visitorSalts)
    .where(lte(visitorSalts.endsAt, now() - GRACE_MS));
}
