import { and, eq, inArray, isNull, ne, sql } from 'drizzle-orm';
import { POSTGRES_FIGURES } from '@/lib/checks/runs/postgres-figures';
import { SHELF } from '@/lib/checks/runs/run-series';
import { postgresReadings } from '@/lib/checks/runs/schema';
import { checks, type Check } from '@/lib/checks/schema';
import { withPoints } from '@/lib/health/inspections/evidence/points';
import type { Point } from '@/lib/health/inspections/lines';
import { db } from '@/lib/platform/database/client';
import { MINUTE, SECOND } from '@/lib/platform/duration';
import type { TimeRange } from '@/lib/platform/range';
import type { PostgresStatistics } from '@/lib/probes/postgres/statistics';
import { series } from '@/lib/series/schema';
import type { Scope } from '../scope';

const MOST_CHECKS = 200;
const MOST_RUNS = 200_000;
const MOST_FAILURES = 50;
const UP = 'kogut_check_up';
const DURATION = 'kogut_check_duration_seconds';

interface Failure {
  ts: number;
  status: 'down' | 'degraded';
  detail: string | null;
}

/** Its own fields are as they stand now, which may be later than the examined time. */
export interface ExaminedCheck extends Pick<
  Check,
  | 'id'
  | 'serviceId'
  | 'name'
  | 'kind'
  | 'everyMs'
  | 'status'
  | 'statusSince'
  | 'lastDetail'
  | 'timings'
  | 'expiry'
> {
  /** Oldest first. A degraded run is up. */
  runs: { ts: number; up: boolean; latencyMs: number | null }[];
  /** The newest runs that were down or degraded, oldest first. */
  failures: Failure[];
  /** The points of each `kogut_postgres_*` metric, and the newest reading if that is of the examined time. */
  postgres: { figures: Record<string, Point[]>; latest: PostgresStatistics | null } | null;
}

export type Checks = ExaminedCheck[];

/** Failing checks first, then those nearest to the subject, for as many runs as are worth reading. */
async function chooseChecks({ candidates, examined }: Scope) {
  const ids = [...candidates.values()].sort((a, b) => a.depth - b.depth).map(({ id }) => id);
  const { id, serial, serviceId, name, kind, everyMs, status, statusSince, lastDetail, timings, expiry } =
    checks;
  const rows = await db()
    .select({
      check: { id, serviceId, name, kind, everyMs, status, statusSince, lastDetail, timings, expiry },
      serial,
      gatheredAt: postgresReadings.ts,
      statistics: postgresReadings.statistics,
    })
    .from(checks)
    .leftJoin(postgresReadings, eq(postgresReadings.serial, serial))
    .where(and(inArray(serviceId, ids), isNull(checks.archivedAt), ne(status, 'paused')))
    .orderBy(
      sql`${status} not in ('down', 'degraded') and not ${checks.expiring}`,
      sql`array_position(${sql.param(ids)}::text[], ${serviceId})`,
      name,
    )
    .limit(MOST_CHECKS);
  let runs = 0;
  return rows.filter(({ check }, i) => {
    runs += (examined.to - examined.from) / (check.everyMs ?? MINUTE);
    return i === 0 || runs <= MOST_RUNS;
  });
}

async function readFigures(ids: string[], range: TimeRange) {
  const rows = await db()
    .select({ id: series.id, owner: series.owner, name: series.name })
    .from(series)
    .where(
      and(inArray(series.owner, ids), inArray(series.name, [UP, DURATION, ...Object.keys(POSTGRES_FIGURES)])),
    );
  return withPoints(SHELF, rows, range);
}

function readFailures(serials: number[], { from, to }: TimeRange) {
  return db().$client<(Failure & { serial: number })[]>`
    select wanted as serial, ts, status, left(detail, 400) as detail from unnest(${serials}::int[]) as wanted, lateral (
      select * from run_details
      where serial = wanted and status in ('down', 'degraded') and ts >= ${from} and ts < ${to}
      order by ts desc limit ${MOST_FAILURES}
    ) as newest order by ts`;
}

export async function readChecks(scope: Scope): Promise<Checks> {
  const chosen = await chooseChecks(scope);
  if (chosen.length === 0) return [];
  const range = { from: Math.floor(scope.examined.from), to: Math.floor(scope.examined.to) + 1 };
  const [figures, failures] = await Promise.all([
    readFigures(
      chosen.map(({ check }) => check.id),
      range,
    ),
    readFailures(
      chosen.map(({ serial }) => serial),
      range,
    ),
  ]);
  return chosen.map(({ check, serial, gatheredAt, statistics }) => {
    const own = figures
      .filter(({ owner }) => owner === check.id)
      .map(({ name, points }) => [name!, points] as const);
    const byName: Record<string, Point[]> = Object.fromEntries(own);
    const { [UP]: ups = [], [DURATION]: durations, ...others } = byName;
    const seconds = new Map<number, number>(durations);
    const isOfThen = gatheredAt !== null && gatheredAt >= range.from && gatheredAt <= range.to + MINUTE;
    return {
      ...check,
      runs: ups.map(([ts, up]) => ({
        ts,
        up: up > 0,
        latencyMs: seconds.has(ts) ? seconds.get(ts)! * SECOND : null,
      })),
      failures: failures.filter((failure) => failure.serial === serial),
      postgres: statistics && { figures: others, latest: isOfThen ? statistics : null },
    };
  });
}
