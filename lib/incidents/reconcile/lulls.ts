import { and, eq, lte, or, sql } from 'drizzle-orm';
import type { Database } from '@/lib/platform/database/client';
import { HOUR, MINUTE } from '@/lib/platform/duration';
import { lulls } from '../schema';
import type { Alert, Change } from './state';

/**
 * The longest lull, by key: a little more than a signal that judges a stretch of time takes to see that the
 * trouble is over. `confirmAlerts` ends one sooner.
 */
const LULLS: [RegExp, number][] = [
  [/^host:[^:]+:silent$/, MINUTE],
  [/^host:[^:]+:(restarts|oom)/, 13 * MINUTE],
  [/^host:[^:]+:forecast:/, 3 * HOUR],
  [/^(slo|rule|host):/, 6 * MINUTE],
  [/^log-pattern:/, 17 * MINUTE],
  [/^script-error:/, 32 * MINUTE],
];

const lullMsOf = (key: string) => LULLS.find(([keys]) => keys.test(key))?.[1] ?? MINUTE;

/** Remembers alerts that are resolved by hand, since most signals will not say again what they have said. */
export async function startLulls(tx: Database, resolved: Alert[], at: number): Promise<void> {
  await tx
    .insert(lulls)
    .values(resolved.map((alert) => ({ ...alert, resolvedAt: at, endsAt: at + lullMsOf(alert.key) })));
}

/**
 * The changes that incidents should see. One that clears or worsens a lulled alert ends its lull, and any
 * other only rewords it. A lull that has run out by `dueBy` sets its alert again.
 */
export async function throughLulls(
  tx: Database,
  projectId: string,
  changes: Change[],
  dueBy: number | null,
): Promise<Change[]> {
  const isNamed = sql`key = any(${sql.param(changes.map(({ key }) => key))}::text[])`;
  const taken = await tx
    .delete(lulls)
    .where(
      and(eq(lulls.projectId, projectId), or(isNamed, dueBy === null ? undefined : lte(lulls.endsAt, dueBy))),
    )
    .returning();
  const byKey = new Map(taken.map((lull) => [lull.key, lull]));

  const passed: Change[] = [];
  for (const change of changes) {
    const { at: _at, reason: _reason, severity, ...words } = change;
    const lull = byKey.get(change.key);
    if (lull && (severity === 'warning' || severity === lull.severity)) {
      Object.assign(lull, words, { severity });
    } else {
      byKey.delete(change.key);
      passed.push(change);
    }
  }

  const lasting = [];
  for (const { resolvedAt, endsAt, ...alert } of byKey.values()) {
    if (dueBy !== null && endsAt <= dueBy) passed.push({ ...alert, at: dueBy, reason: null });
    else lasting.push({ ...alert, resolvedAt, endsAt });
  }
  if (lasting.length > 0) await tx.insert(lulls).values(lasting);
  return passed;
}
