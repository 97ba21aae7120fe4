import { and, eq, inArray, lte, type SQL } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { db, transaction } from '@/lib/platform/database/client';
import { MINUTE } from '@/lib/platform/duration';
import { lockRoster } from '@/lib/services/telemetry/register';
import { joinTraces } from './join';
import { saveCalls } from './save-calls';
import { traceWitnesses } from './schema';

/** A trace that lacks a parent span is read again after each of these. */
const RETRIES_MS = [MINUTE, 4 * MINUTE, 15 * MINUTE];
const MOST_ROWS = 400;
const MOST_TRACES = 400;
const MOST_PASSES = 10;

type Witness = typeof traceWitnesses.$inferSelect;

/** Nothing is claimed beforehand, so a read never misses what a worker has in hand. */
async function learnFrom(projectId: string, rows: Witness[]): Promise<void> {
  const { calls, incomplete } = await joinTraces(projectId, [
    ...new Set(rows.flatMap((row) => row.traceIds)),
  ]);
  await transaction(async (tx) => {
    await lockRoster(tx, projectId);
    const ids = rows.map(({ id }) => id);
    const taken = await tx.delete(traceWitnesses).where(inArray(traceWitnesses.id, ids)).returning();
    if (taken.length === 0) return;
    await saveCalls(tx, projectId, calls);
    const retries = taken.flatMap(({ attempt, traceIds: all }) => {
      const [traceIds, waitMs] = [all.filter((id) => incomplete.delete(id)), RETRIES_MS[attempt]];
      if (!waitMs || traceIds.length === 0) return [];
      return { projectId, traceIds, isNews: false, attempt: attempt + 1, dueAt: now() + waitMs };
    });
    if (retries.length > 0) await tx.insert(traceWitnesses).values(retries);
  });
}

/** False when there was nothing to read. */
async function learnSome(where: SQL | undefined): Promise<boolean> {
  const waiting = await db()
    .select()
    .from(traceWitnesses)
    .where(where)
    .orderBy(traceWitnesses.id)
    .limit(MOST_ROWS);
  let traces = 0;
  const rows = waiting.filter(({ traceIds }) => (traces += traceIds.length) <= MOST_TRACES);
  for (const projectId of new Set(rows.map((row) => row.projectId)))
    await learnFrom(
      projectId,
      rows.filter((row) => row.projectId === projectId),
    );
  return rows.length > 0;
}

/** Learns where new endpoints and peers lead, so that a read sees the spans that were acknowledged before it. */
export async function learnCalls(projectIds: string[]): Promise<void> {
  await learnSome(and(inArray(traceWitnesses.projectId, projectIds), eq(traceWitnesses.isNews, true)));
}

export async function learnDueCalls(): Promise<void> {
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    if (!(await learnSome(lte(traceWitnesses.dueAt, now())))) return;
  }
}
