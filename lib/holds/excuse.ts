import { db } from '@/lib/platform/database/client';
import { covers, findHolds } from './find';
import { windowsBetween } from './windows';

interface Excusable {
  ts: number;
  check: { projectId: string; serviceId: string };
  excused?: boolean;
}

/** The runs, with those marked that took place during maintenance, however long ago. One query for all. */
export async function excuseMaintenance<Run extends Excusable>(runs: Run[]): Promise<Run[]> {
  if (runs.length === 0) return runs;
  const first = runs.reduce((least, run) => Math.min(least, run.ts), Infinity);
  const last = runs.reduce((most, run) => Math.max(most, run.ts), -Infinity);
  const projectIds = [...new Set(runs.map((run) => run.check.projectId))];
  const windows = (await findHolds(db(), projectIds, first, 'maintenance')).flatMap((hold) =>
    windowsBetween(hold, first, last).map((window) => ({ ...window, hold })),
  );
  const isExcused = ({ ts, check }: Run) =>
    windows.some(
      ({ starts, ends, hold }) => starts <= ts && ts < ends && covers(hold, check.projectId, check.serviceId),
    );
  return runs.map((run) => (isExcused(run) ? { ...run, excused: true } : run));
}
