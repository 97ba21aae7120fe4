import { DAY } from '@/lib/platform/duration';
import { floorTo } from '@/lib/platform/storage/align';
import { emptyTally } from '@/lib/traces/rollups/tally';
import type { RequestTally } from '@/lib/traces/span';
import { readServed } from './windows';

const BUDGET_MS = 30 * DAY;

/** The requests of the 30 whole days before `to`, and of its own day so far. */
export async function readBudgetPeriod(
  projectIds: string[],
  serviceId: string,
  to: number,
): Promise<RequestTally> {
  const served = await readServed(projectIds, [serviceId], [floorTo(to - BUDGET_MS, DAY)], to);
  return served.get(serviceId)?.[0] ?? emptyTally();
}
