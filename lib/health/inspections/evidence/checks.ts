import { and, eq, inArray, isNull, type SQL } from 'drizzle-orm';
import { POSTGRES_FIGURES } from '@/lib/checks/runs/postgres-figures';
import { SHELF } from '@/lib/checks/runs/run-series';
import { postgresReadings } from '@/lib/checks/runs/schema';
import { checks } from '@/lib/checks/schema';
import { db } from '@/lib/platform/database/client';
import { series } from '@/lib/series/schema';
import { WINDOW_MS, type Line } from '../lines';
import { lastRange, withPoints } from './points';

export type CheckEvidence = Awaited<ReturnType<typeof readCheckEvidence>>[number];

export function readCheckEvidence(where: SQL) {
  const { id, serviceId, name, kind, status, lastDetail, everyMs, expiring } = checks;
  const { ts, statistics } = postgresReadings;
  return db()
    .select({ id, serviceId, name, kind, status, lastDetail, everyMs, expiring, gatheredAt: ts, statistics })
    .from(checks)
    .leftJoin(postgresReadings, eq(postgresReadings.serial, checks.serial))
    .where(and(where, isNull(checks.archivedAt)))
    .orderBy(name);
}

/** Looks up the checks' lines of a `kogut_postgres_*` metric. */
export async function readPostgresLines(own: CheckEvidence[]): Promise<(metric: string) => Line[]> {
  const names = new Map(own.filter((check) => check.statistics).map(({ id, name }) => [id, name]));
  if (names.size === 0) return () => [];
  const rows = await db()
    .select({ id: series.id, owner: series.owner, metric: series.name })
    .from(series)
    .where(
      and(inArray(series.owner, [...names.keys()]), inArray(series.name, Object.keys(POSTGRES_FIGURES))),
    );
  const found = await withPoints(SHELF, rows, lastRange(WINDOW_MS));
  return (metric) =>
    found
      .filter((row) => row.metric === metric)
      .map(({ owner, points }) => ({ name: names.get(owner!)!, points }));
}
