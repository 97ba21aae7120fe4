import { and, eq, inArray, isNull, sql } from 'drizzle-orm';
import { applyAlerts } from '@/lib/incidents/alerts';
import { confirmAlerts, type Sighting } from '@/lib/incidents/confirm-alerts';
import { saveLeads } from '@/lib/incidents/save-leads';
import { db, type Database } from '@/lib/platform/database/client';
import { invalidate } from '@/lib/platform/live/invalidate';
import { services } from '@/lib/services/schema';
import { learnCalls } from '@/lib/traces/edges/learn';
import { readEdges } from '../map/read-edges';
import type { Call } from './blame';
import { overspends } from './burn-rule';
import { compareWatches, hasAlert, type Verdicts } from './compare';
import { burnsOf } from './judge';
import { countBad, objectivesOf, type Subject } from './objectives';
import { findRelapses } from './relapses';
import { sloWatches } from './schema';
import { Spread } from './spread';
import { endOf, readServed, readStretches, startOf } from './windows';

type Findings = Verdicts & { relapses: Sighting[] };

async function readSubjects(projectId: string): Promise<Map<string, Subject>> {
  const { id, name, slo, environment, category } = services;
  const rows = await db()
    .select({ id, name, slo, environment, category })
    .from(services)
    .where(and(eq(services.projectId, projectId), isNull(services.archivedAt)));
  return new Map(rows.map((row) => [row.id, row]));
}

async function readRecentCalls(projectId: string, at: number): Promise<Call[]> {
  await learnCalls([projectId]);
  const edges = await readEdges([projectId], { from: startOf('5m', at), to: endOf(at) });
  return edges.filter(({ tally, sources }) => tally !== null || sources.includes('connections'));
}

/** What a project's requests call for now. Only services that overspend or have an alert are read in full. */
export async function judgeProject(projectId: string, at: number): Promise<Findings> {
  const [subjects, stored, recent] = await Promise.all([
    readSubjects(projectId),
    db().select().from(sloWatches).where(eq(sloWatches.projectId, projectId)),
    readServed([projectId], null, [startOf('5m', at)], endOf(at)),
  ]);
  const before = new Map(stored.map((watch) => [watch.serviceId, watch]));
  const served = new Map([...recent].map(([id, [tally]]) => [id, tally!]));
  const doubtful = [...subjects.values()].filter((subject) => {
    const tally = served.get(subject.id);
    const isOver = tally && objectivesOf(subject).some((each) => overspends(each, countBad(each, tally)));
    return isOver || hasAlert(before.get(subject.id));
  });
  const stretches = await readStretches(
    [projectId],
    doubtful.map(({ id }) => id),
    at,
  );
  const burning = doubtful.flatMap((each) =>
    burnsOf(each, stretches.get(each.id), before.get(each.id)?.raised),
  );
  const burns = burning.filter(({ objective }) => objective.severity !== null);
  const calls = burns.length > 0 ? await readRecentCalls(projectId, at) : [];
  // Reading calls may have named a database for the first time.
  if (calls.some(({ toId }) => !subjects.has(toId)))
    for (const [id, subject] of await readSubjects(projectId)) subjects.set(id, subject);
  const spread = new Spread({ subjects, burns, calls, served });
  const burningIds = new Set(burning.map(({ subject }) => subject.id));

  return {
    ...compareWatches({ projectId, at, subjects, before, served, stretches, burningIds, spread }),
    relapses: await findRelapses({ projectId, at, subjects, raised: spread.raised }),
  };
}

export async function storeVerdicts(
  tx: Database,
  projectId: string,
  { changes, changed, ended, shown, leads, relapses }: Findings,
): Promise<void> {
  if (ended.length > 0) await tx.delete(sloWatches).where(inArray(sloWatches.serviceId, ended));
  if (changed.length > 0) {
    const set = {
      servedAt: sql`excluded.served_at`,
      burns: sql`excluded.burns`,
      raised: sql`excluded.raised`,
    };
    await tx.insert(sloWatches).values(changed).onConflictDoUpdate({ target: sloWatches.serviceId, set });
  }
  await saveLeads(tx, projectId, leads);
  // Clears come last, so that an incident does not resolve between one objective and the other.
  await applyAlerts(
    tx,
    changes.toSorted((a, b) => Number(a.alert === null) - Number(b.alert === null)),
  );
  await confirmAlerts(tx, relapses);
  await invalidate(tx, projectId, shown.length > 0 ? ['services', 'overview', ...shown] : []);
}
