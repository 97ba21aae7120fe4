import { into, type Part, type Sink } from '@/lib/platform/storage/sink';
import type { PostgresStatistics } from '@/lib/probes/postgres/statistics';
import type { Run } from './run';

interface Figure {
  help: string;
  read: (statistics: PostgresStatistics) => number | null | undefined;
}

/** The series that a `postgres` check has besides those of its runs. */
export const POSTGRES_FIGURES: Record<string, Figure> = {
  kogut_postgres_connections: { help: 'Open connections', read: (all) => all.connections?.used },
  kogut_postgres_max_connections: { help: 'Connections allowed', read: (all) => all.connections?.most },
  kogut_postgres_slow_queries: { help: 'Queries running for over 2 s', read: (all) => all.slow?.count },
  kogut_postgres_slowest_query_seconds: {
    help: 'How long the oldest slow query has run',
    read: (all) => all.slow?.longestSeconds,
  },
  kogut_postgres_lock_waits: {
    help: 'Sessions waiting over 1 s for a lock',
    read: (all) => all.locks?.count,
  },
  kogut_postgres_replication_lag_seconds: {
    help: 'How far this standby, or the slowest replica, is behind',
    read: (all) => all.replication?.lagSeconds,
  },
  kogut_postgres_transaction_id_age: {
    help: 'Transactions since the oldest database was frozen',
    read: (all) => all.wraparound?.age,
  },
};

const sink: Sink<Run> = {
  name: 'postgres_readings',
  sizeOf: () => 4000,
  insert: (sql, runs) => sql`
    insert into postgres_readings (serial, ts, statistics)
    select distinct on (serial) serial, ts, statistics::json from unnest(
      ${runs.map((run) => run.check.serial)}::int[],
      ${runs.map((run) => run.ts)}::bigint[],
      ${runs.map((run) => JSON.stringify(run.statistics))}::text[]) as given (serial, ts, statistics)
    where serial in (select serial from checks) order by serial, ts desc
    on conflict (serial) do update set ts = excluded.ts, statistics = excluded.statistics
    where postgres_readings.ts < excluded.ts`,
};

export function readingsPart(runs: Run[]): Part {
  return into(
    sink,
    runs.filter((run) => run.statistics),
  );
}
