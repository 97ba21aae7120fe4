import { and, eq, inArray } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { notFound } from '@/lib/platform/http/problem';
import type { TimeRange } from '@/lib/platform/range';
import { services } from '@/lib/services/schema';
import { emptyTally } from '@/lib/traces/rollups/tally';
import { readBudgetPeriod } from './budget';
import type { SloReport } from './contracts';
import { lanesOf, laneStarts } from './lanes';
import { burnOf, countBad, percentOf } from './objectives';
import { readStandings } from './standings';
import { endOf, readServed } from './windows';

/** Verdicts, burn rates and budgets are those of now; the range is for the charts. */
export async function readSlo(projectIds: string[], serviceId: string, range: TimeRange): Promise<SloReport> {
  const [service] = await db()
    .select()
    .from(services)
    .where(and(eq(services.id, serviceId), inArray(services.projectId, projectIds)));
  if (!service) throw notFound('service');
  const x = laneStarts(range);
  const [served, standings, period] = await Promise.all([
    readServed(projectIds, [serviceId], x, range.to),
    readStandings(projectIds, [service]),
    readBudgetPeriod(projectIds, serviceId, endOf(now())),
  ]);
  const tallies = served.get(serviceId) ?? x.map(() => emptyTally());
  const objectives = standings.get(serviceId)!.map((standing) => {
    const count = countBad(standing, period);
    const spent = burnOf(standing, count);
    return {
      ...standing,
      requests: count.total,
      bad: count.bad,
      budgetLeftPercent: spent === null ? null : 100 - 100 * spent,
      badPercent: tallies.map((tally) => percentOf(countBad(standing, tally))),
    };
  });
  const hasRequests = period.count > 0 || served.has(serviceId);
  return { range, objectives, requests: hasRequests ? lanesOf(x, range, tallies) : null };
}
