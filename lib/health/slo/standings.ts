import { inArray } from 'drizzle-orm';
import { describeShare } from '@/lib/incidents/impact';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { alarmingPace } from './burn-rule';
import type { ObjectiveReport } from './contracts';
import { objectivesOf, percentOf, type Objective, type Subject } from './objectives';
import { sloWatches, type Raised } from './schema';
import { burnRatesOf, readStretches, windowsOf, type Windows } from './windows';
import { wordBurn } from './wording';

/** `badPercent` is of the last hour. */
export type Standing = Objective &
  Pick<ObjectiveReport, 'status' | 'verdict' | 'burnRates'> & { badPercent: number | null };

function verdictOf(
  name: string,
  objective: Objective,
  windows: Windows,
  raised: Raised | undefined,
): Pick<Standing, 'status' | 'verdict'> {
  const pace = alarmingPace(objective, windows);
  if (pace) {
    const status = raised?.severity ?? objective.severity ?? 'warning';
    return { status, verdict: wordBurn(name, objective, windows, pace).title };
  }
  if (raised) return { status: raised.severity, verdict: raised.title };
  const badPercent = percentOf(windows['1h']);
  if (badPercent === null) return { status: 'unknown', verdict: 'No requests in the last hour' };
  const fault = objective.kind === 'latency' ? 'were slow' : 'failed';
  const share = badPercent === 0 ? 'No' : `${describeShare(badPercent)} of`;
  return { status: 'ok', verdict: `${share} requests ${fault} in the last hour` };
}

/** By service, how each of its objectives stands now. */
export async function readStandings(
  projectIds: string[],
  subjects: Subject[],
): Promise<Map<string, Standing[]>> {
  const ids = subjects.map(({ id }) => id);
  const [watches, stretches] = await Promise.all([
    db().select().from(sloWatches).where(inArray(sloWatches.serviceId, ids)),
    readStretches(projectIds, ids, now()),
  ]);
  const raised = new Map(watches.map((watch) => [watch.serviceId, watch.raised]));
  const standingOf = ({ id, name }: Subject, objective: Objective) => {
    const windows = windowsOf(objective, stretches.get(id));
    return {
      ...objective,
      ...verdictOf(name, objective, windows, raised.get(id)?.[objective.kind]),
      burnRates: burnRatesOf(objective, windows),
      badPercent: percentOf(windows['1h']),
    };
  };
  return new Map(
    subjects.map((each) => [each.id, objectivesOf(each).map((objective) => standingOf(each, objective))]),
  );
}
