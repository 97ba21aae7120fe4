import { eq, sql } from 'drizzle-orm';
import { db } from '@/lib/platform/database/client';
import { inputOf } from '../definition';
import type { Check } from '../schema';
import type { HeartbeatFacts } from './contracts';
import { planOf, type Pulse } from './pulse';
import { heartbeats, pingTokens } from './schema';

async function pulsesOf(rows: Check[]): Promise<Map<string, Pulse & { isWatched: boolean }>> {
  const ids = rows.filter(({ kind }) => kind === 'heartbeat').map(({ id }) => id);
  if (ids.length === 0) return new Map();
  const found = await db()
    .select()
    .from(heartbeats)
    .where(sql`${heartbeats.checkId} = any(${sql.param(ids)}::text[])`);
  return new Map(
    found.map(({ checkId, dueAt, pulse }) => [checkId, { ...pulse, isWatched: dueAt !== null }]),
  );
}

const expectedAtOf = (pulse?: Pulse & { isWatched: boolean }) =>
  pulse?.isWatched && pulse.lastPingAt !== null ? pulse.expectedAt : null;

/** When each heartbeat among these checks should ping next. */
export async function expectedTimes(rows: Check[]): Promise<Map<string, number | null>> {
  return new Map(Array.from(await pulsesOf(rows), ([id, pulse]) => [id, expectedAtOf(pulse)]));
}

export async function readHeartbeatFacts(check: Check): Promise<HeartbeatFacts | null> {
  const input = inputOf(check);
  if (input.kind !== 'heartbeat') return null;
  const [pulses, tokens] = await Promise.all([
    pulsesOf([check]),
    db().select({ source: pingTokens.source }).from(pingTokens).where(eq(pingTokens.checkId, check.id)),
  ]);
  const pulse = pulses.get(check.id);
  const { schedule, graceMs } = planOf(input);
  return {
    ...('cron' in schedule ? schedule : { cron: null, timezone: null }),
    graceMs,
    lastPingAt: pulse?.lastPingAt ?? null,
    expectedAt: expectedAtOf(pulse),
    runningSince: pulse?.isWatched && pulse.started?.isOverdue === false ? pulse.started.ts : null,
    hasUrl: tokens.some(({ source }) => source === 'panel'),
    hasFileToken: tokens.some(({ source }) => source === 'file'),
  };
}
