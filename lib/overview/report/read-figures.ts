import { readRollups } from '@/lib/checks/runs/read-rollups';
import type { Subject } from '@/lib/checks/runs/subjects';
import { Tally } from '@/lib/checks/runs/tally';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { DAY } from '@/lib/platform/duration';
import type { Figures } from './contracts';
import { incidentCounter, NO_INCIDENTS } from './count-incidents';
import { rangeOfMonth } from './months';

/** A multiple of every rollup's step, so that the coarsest ones serve. */
const STEP_MS = 28 * DAY;

function runFigures({ uptime, runs, down }: Tally) {
  return { uptime, runs, failedRuns: down };
}

/** Reads one month's figures. Subjects come from `groupSubjects`, which leaves out those without checks. */
export async function monthReader(snapshot: Database, projectIds: string[], month: string) {
  const range = rangeOfMonth(month);
  const countIncidents = await incidentCounter(snapshot, projectIds, range);
  const readRuns = (subjects: Subject[]) =>
    readRollups(snapshot, subjects, { ...range, stepMs: STEP_MS }, now());
  return {
    async ofServices(ids: string[], subjects: Subject[]): Promise<(id: string) => Figures> {
      const [runs, incidents] = await Promise.all([readRuns(subjects), countIncidents(ids)]);
      return (id) => ({
        ...runFigures(runs.get(id)?.total() ?? new Tally()),
        ...(incidents.get(id) ?? NO_INCIDENTS),
      });
    },
    async ofProjects(subjects: Subject[]): Promise<Figures> {
      const [runs, incidents] = await Promise.all([readRuns(subjects), countIncidents(null)]);
      const tally = [...runs.values()].reduce((sum, buckets) => sum.add(buckets.total()), new Tally());
      return { ...runFigures(tally), ...(incidents.get(null) ?? NO_INCIDENTS) };
    },
  };
}
