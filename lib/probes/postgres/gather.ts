import type postgres from 'postgres';
import { MOST_QUERIES, postgresStatistics, SLOW_SECONDS, type PostgresStatistics } from './statistics';
import { withoutLiterals } from './without-literals';

const GUARD =
  'set transaction read only; set local statement_timeout = 500; set local search_path = pg_catalog';
const SEES_ALL = "pg_has_role('pg_read_all_stats', 'usage')";

const FIGURES: Record<keyof PostgresStatistics, string> = {
  server: `select split_part(current_setting('server_version'), ' ', 1) as version,
    pg_is_in_recovery() as "isStandby", ${SEES_ALL} as "seesAll"`,
  connections: `select sum(numbackends) as used, current_setting('max_connections')::int as most
    from pg_stat_database`,
  slow: `select count(*), coalesce(extract(epoch from max(now() - query_start)), 0) as "longestSeconds",
      coalesce((array_agg(left(query, 2000) order by query_start))[1:${MOST_QUERIES}], '{}') as queries
    from pg_stat_activity
    where state = 'active' and backend_type = 'client backend' and wait_event_type is distinct from 'Lock'
      and query_start < now() - interval '${SLOW_SECONDS} s'
    having ${SEES_ALL}`,
  // `waitstart` came with PostgreSQL 14.
  locks: `with waits as (
      select pid, coalesce(extract(epoch from now() - coalesce((to_jsonb(l) ->> 'waitstart')::timestamptz, query_start)), 0) as seconds
      from pg_locks l left join pg_stat_activity using (pid) where not granted
    ), stuck as (select * from waits where seconds >= 1)
    select count(*), coalesce(max(seconds), 0) as "longestSeconds", array(
      select left(query, 2000) from pg_stat_activity
      where state is not null and pid in (
        select unnest(pg_blocking_pids(pid)) from (select pid from stuck order by seconds desc limit ${MOST_QUERIES}) as first)
      order by xact_start limit ${MOST_QUERIES}) as queries
    from stuck`,
  // A standby of an idle primary replays nothing, and is not behind.
  replication: `select count(*) as replicas, case
      when not pg_is_in_recovery() then
        case when count(*) > 0 and ${SEES_ALL} then coalesce(extract(epoch from max(replay_lag)), 0) end
      when pg_last_wal_receive_lsn() <= pg_last_wal_replay_lsn() then 0
      else abs(extract(epoch from now() - pg_last_xact_replay_timestamp())) end as "lagSeconds"
    from pg_stat_replication`,
  wraparound: 'select max(age(datfrozenxid)) as age from pg_database',
};

async function readFigure(sql: postgres.Sql, query: string): Promise<unknown> {
  try {
    const results = await sql
      .unsafe<{ json: string }[]>(`${GUARD}; select to_json(figure)::text as json from (${query}) as figure`)
      .simple();
    const row = results.flat()[0];
    return row
      ? JSON.parse(row.json, (key, value: unknown) =>
          key === 'queries' ? (value as string[]).map(withoutLiterals) : value,
        )
      : null;
  } catch (error) {
    const isRefused = error instanceof Error && 'severity' in error && error.severity === 'ERROR';
    if (isRefused) return null;
    throw error;
  }
}

/** Each figure is a transaction of its own, so that one which is refused costs no other. */
export async function gatherStatistics(sql: postgres.Sql): Promise<PostgresStatistics> {
  const figures: Record<string, unknown> = {};
  for (const [name, query] of Object.entries(FIGURES)) figures[name] = await readFigure(sql, query);
  return postgresStatistics.parse(figures);
}
