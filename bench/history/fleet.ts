import { migrateDatabase } from '@/cli/database';
import { startPostgres } from '@/cli/postgres/server';
import { recordRuns, type CheckRef, type Run } from '@/lib/checks/runs/record';
import { expireRuns, rollUpRuns } from '@/lib/checks/runs/roll-up';
import { setClock } from '@/lib/platform/clock';
import { closeDatabase, db } from '@/lib/platform/database/client';
import { HOUR, MINUTE } from '@/lib/platform/duration';
import { pruneReceipts } from '@/lib/platform/storage/receipts';
import { compactSeries } from '@/lib/series/compact';
import { createFolder } from '@/test/support/process';

export interface Fleet {
  checks: CheckRef[];
  everyMs: number;
  dataDirectory: string;
}

/** Runs `work` on a private PostgreSQL, set up as `kogut start` does it, that holds these checks. */
export async function withFleet<T>(
  { checks: count, services, everyMs }: { checks: number; services: number; everyMs: number },
  work: (fleet: Fleet) => Promise<T>,
): Promise<T> {
  const folder = createFolder();
  const postgres = await startPostgres(folder.path);
  try {
    process.env.DATABASE_URL = postgres.url;
    await migrateDatabase(postgres.url);
    const sql = db().$client;
    await sql`
      insert into services (id, project_id, name, source, created_at)
      select left(md5('s' || n), 16), projects.id, n, 'panel', 0 from projects, generate_series(1, ${services}) as n`;
    const checks = await sql<CheckRef[]>`
      insert into checks (id, project_id, service_id, name, kind, sealed_input, status, status_since, source, created_at)
      select left(md5('c' || n), 16), projects.id, left(md5('s' || n % ${services} + 1), 16), n, 'http',
        repeat('x', 300), 'up', 0, 'panel', 0
      from projects, generate_series(1, ${count}) as n
      returning serial, id, project_id as "projectId", service_id as "serviceId"`;
    await sql`analyze`;
    return await work({ checks: [...checks], everyMs, dataDirectory: folder.path });
  } finally {
    setClock(null);
    await closeDatabase();
    await postgres.stop();
    folder.remove();
  }
}

/** Log-normal around 20 to 200 ms by check, to the microsecond; one run in a hundred takes ten times that. */
export function randomLatency(serial: number): number {
  const normal = Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random());
  return (20 + ((serial * 37) % 180)) * Math.exp(0.35 * normal) * (Math.random() < 0.01 ? 10 : 1);
}

/** Healthy runs, spread evenly over the interval and each up to 50 ms late. */
function runsBetween({ checks, everyMs }: Fleet, from: number, to: number): Run[] {
  const spacing = everyMs / checks.length;
  const runs: Run[] = [];
  for (let turn = Math.ceil(from / spacing); turn * spacing < to; turn++) {
    const check = checks[turn % checks.length]!;
    const ts = Math.floor(turn * spacing + Math.random() * 50);
    runs.push({ check, ts, status: 'up', latencyMs: randomLatency(check.serial), detail: null });
  }
  return runs;
}

/** The worker's storage jobs that fall due at a time. */
export async function runJobsAt(time: number): Promise<void> {
  setClock(() => time);
  if (time % MINUTE === 0) await rollUpRuns();
  if (time % (5 * MINUTE) === 0) await compactSeries();
  if (time % (30 * MINUTE) === 0) await expireRuns();
  if (time % HOUR === 0) await pruneReceipts();
}

/** Records the fleet's runs every `stepMs`, with the jobs in between, and returns their number. */
export async function live(fleet: Fleet, from: number, to: number, stepMs: number): Promise<number> {
  let count = 0;
  for (let time = from + stepMs; time <= to; time += stepMs) {
    setClock(() => time);
    const runs = runsBetween(fleet, time - stepMs, time);
    await recordRuns(runs);
    await runJobsAt(time);
    count += runs.length;
  }
  return count;
}
