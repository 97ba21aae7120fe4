import { placeChecks } from '@/lib/checks/runs/groups';
import { tableOf } from '@/lib/checks/runs/tier-rows';
import { progressSetting, TIERS } from '@/lib/checks/runs/tiers';
import { reportCsv } from '@/lib/overview/report/csv';
import { readMonthPage, readWholeMonth } from '@/lib/overview/report/read-month';
import { readYear } from '@/lib/overview/report/read-year';
import { db, transaction } from '@/lib/platform/database/client';
import { DAY, MINUTE, SECOND } from '@/lib/platform/duration';
import { floorTo } from '@/lib/platform/storage/align';
import { ensurePartitions } from '@/lib/platform/storage/partitions';
import { live, withFleet, type Fleet } from './history/fleet';
import { medianMs, storedTally } from './history/reads';

const SERVICES = 10_000;
const [FROM, TODAY] = [Date.UTC(2026, 11, 1), Date.UTC(2027, 0, 31)];

/** Two months of rollups by day and by week, and an acknowledged incident for each service in each. */
async function seed({ checks, everyMs }: Fleet): Promise<void> {
  const sql = db().$client;
  const serials = checks.map((check) => check.serial);
  await placeChecks(db(), serials);
  const groups = await sql<{ key: number }[]>`select key from run_groups`;
  for (const tier of TIERS.filter(({ stepMs }) => stepMs >= DAY)) {
    const [first, end] = [floorTo(FROM, tier.stepMs), floorTo(TODAY, tier.stepMs)];
    const starts = Array.from({ length: (end - first) / tier.stepMs }, (_, i) => first + i * tier.stepMs);
    await transaction((tx) => ensurePartitions(tx, tier.table, starts));
    for (const [size, keys] of [
      [1, serials],
      [SERVICES, groups.map(({ key }) => key)],
    ] as const) {
      await sql`
        insert into ${tableOf(sql, tier)} (start, key, data)
        select start, key, ${storedTally(size, tier.stepMs / everyMs)}::bytea
        from unnest(${starts}::bigint[]) as start, unnest(${keys}::int[]) as key order by start, key`;
    }
  }
  await progressSetting.write(
    db(),
    TIERS.slice(1).map((tier) => floorTo(TODAY, tier.stepMs)),
  );
  await sql`
    insert into incidents (id, project_id, group_key, service_id, title, severity, opened_at, acknowledged_at,
      resolved_at, announced_at, relapses, longest_gap_ms, round, folded, stood_alone)
    select id || at, project_id, id, id, name, 'critical', at, at + 60000, at + 600000, at, 0, 0, 1, false, true
    from services, unnest(${[FROM + DAY, TODAY - DAY]}::bigint[]) as at`;
}

export default async function benchReport(): Promise<void> {
  await withFleet({ checks: SERVICES, services: SERVICES, everyMs: 10 * SECOND }, async (fleet) => {
    await seed(fleet);
    await live(fleet, TODAY, TODAY + MINUTE - SECOND, SECOND);
    await db().$client`vacuum analyze`;
    const projects = [fleet.checks[0]!.projectId];
    console.log(`Median milliseconds, with ${SERVICES} services`);
    console.table({
      'first page': await medianMs(() => readMonthPage(projects, { limit: 50, offset: 0 })),
      'last page': await medianMs(() => readMonthPage(projects, { limit: 50, offset: SERVICES - 50 })),
      search: await medianMs(() => readMonthPage(projects, { search: '77', limit: 50, offset: 0 })),
      'one service': await medianMs(() => readYear(projects, '77')),
      'whole CSV': await medianMs(async () =>
        reportCsv('all', (await readWholeMonth(projects, {})).rows).text(),
      ),
    });
  });
}
