import { sql } from 'drizzle-orm';
import { applyAlerts } from '@/lib/incidents/alerts';
import { confirmAlerts } from '@/lib/incidents/confirm-alerts';
import { now } from '@/lib/platform/clock';
import { db, transaction } from '@/lib/platform/database/client';
import { runningWorkerIds } from '@/lib/platform/workers/presence';
import { invalidateRules } from './announce';
import type { Outcome } from './evaluate';
import { rules, type Rule } from './schema';

const MOST_CLAIMED = 500;

/** Takes the due rules that no running worker has in hand. A claim lasts as long as its worker does. */
export async function claimRules(workerId: string, inHand: string[]): Promise<Rule[]> {
  const others = (await runningWorkerIds()).filter((id) => id !== workerId);
  return db()
    .update(rules)
    .set({ claimedBy: workerId, turn: sql`turn + 1` })
    .where(
      sql`id = any(array(
        select id from rules
        where due_at <= ${now()} and id <> all(${sql.param(inHand)}::text[])
          and coalesce(claimed_by, '') <> all(${sql.param(others)}::text[])
        order by due_at limit ${MOST_CLAIMED} for update skip locked))`,
    )
    .returning();
}

/** Null without an active rule, and infinite when all are being evaluated. */
export async function nextDueAt(): Promise<number | null> {
  const [{ active, due }] = await db().$client<[{ active: number; due: number | null }]>`
    select count(due_at) as active, min(due_at) filter (where claimed_by is null) as due from rules`;
  return active === 0 ? null : (due ?? Infinity);
}

function looksDifferent({ before, after }: Outcome): boolean {
  return before.timers !== after.timers || before.error !== after.error || before.evaluatedAt === null;
}

/** State and alerts commit together, and only for rules that were neither edited nor taken over meanwhile. */
export async function storeOutcomes(outcomes: Outcome[]): Promise<void> {
  const rows = outcomes.map(({ before, after: { promql: _promql, ...after } }) => ({
    ...after,
    timers: after.timers === before.timers ? null : after.timers,
  }));
  await transaction(async (tx) => {
    const ids = rows.map(({ id }) => id);
    // In the order that the file's sync locks them in.
    await tx.$client`select from rules where id = any(${ids}::text[]) order by id for update`;
    const stored = await tx.$client<{ id: string }[]>`
      update rules
      set claimed_by = null, due_at = given."dueAt", evaluated_at = given."evaluatedAt",
          took_ms = given."tookMs", seen_at = given."seenAt", resumed_at = given."resumedAt",
          error = given.error, failing_since = given."failingSince", raised = given.raised,
          timers = coalesce(given.timers, rules.timers), instances = given.instances,
          firing = given.firing, pending = given.pending
      from json_to_recordset(${JSON.stringify(rows)}::json) as given (
        id text, turn bigint, "dueAt" bigint, "evaluatedAt" bigint, "tookMs" int, "seenAt" bigint,
        "resumedAt" bigint, error text, "failingSince" bigint, raised jsonb, timers jsonb, instances jsonb,
        firing int, pending int)
      where rules.id = given.id and rules.turn = given.turn
      returning rules.id`;
    const current = new Set(stored.map(({ id }) => id));
    const valid = outcomes.filter(({ after }) => current.has(after.id));
    await applyAlerts(
      tx,
      valid.flatMap(({ changes }) => changes),
    );
    await confirmAlerts(
      tx,
      valid.flatMap(({ sightings }) => sightings),
    );
    await invalidateRules(
      tx,
      valid.filter(looksDifferent).map(({ after }) => after),
    );
  });
}
