import { db } from '@/lib/platform/database/client';
import { MINUTE } from '@/lib/platform/duration';
import { inTurn } from '@/lib/platform/storage/transactions';
import { countsIn } from './marks';
import { TIERS } from './steps';

const MARKS_PER_TURN = 2000;

/** Moves the counts of marks into the rollups, and their times into the patterns. */
export async function rollUpLogs(): Promise<void> {
  const [waiting] = await db().$client<[{ marks: number }]>`select count(*) as marks from log_marks`;
  for (let left = waiting.marks; left > 0; left -= MARKS_PER_TURN) {
    await inTurn(
      'roll up logs',
      ({ $client: sql }) => sql`
        with taken as (
          delete from log_marks where ctid = any(array(select ctid from log_marks limit ${MARKS_PER_TURN}))
          returning *
        ), minutes as (
          select project_id, pattern, level, sum(count) as count, min(first) as first, max(last) as last
          from (${countsIn(sql, sql`taken`)}) as marked
          group by project_id, pattern, level, first / ${MINUTE}::int
        ), seen as (
          update log_patterns set first_seen = least(first_seen, first), last_seen = greatest(last_seen, last)
          from (select pattern, min(first) as first, max(last) as last from minutes group by 1) as times
          where key = pattern
        )
        insert into log_counts (project_id, step_ms, bucket, pattern, level, count)
        select project_id, step_ms, first - first % step_ms, pattern, level, sum(count)
        from minutes, unnest(${TIERS}::int[]) as step_ms
        group by 1, 2, 3, 4, 5
        on conflict on constraint log_counts_pk do update set count = log_counts.count + excluded.count`,
    );
  }
}
