import { and, eq, inArray, isNull } from 'drizzle-orm';
import { projects } from '@/lib/access/schema';
import { checks } from '@/lib/checks/schema';
import { configErrorSetting } from '@/lib/config/status';
import { readHostTrouble } from '@/lib/hosts/alerts/trouble';
import { countOpenIncidents } from '@/lib/incidents/list';
import { db } from '@/lib/platform/database/client';
import type { Output } from '@/lib/platform/operations/contract';
import type { ProjectChoice } from '@/lib/platform/operations/operation';
import { isWorkerRunning } from '@/lib/platform/workers/presence';
import { services } from '@/lib/services/schema';
import type { getSummary } from './contracts';
import { readRankBesideChecks, statusOfRank, worstRank } from '@/lib/health/status-order';

export async function readSummary({
  projectId,
  projectIds,
}: ProjectChoice): Promise<Output<typeof getSummary>> {
  const [[project], [worst], openIncidents, workerRunning, configError, rank, trouble] = await Promise.all([
    db().select().from(projects).where(eq(projects.id, projectId)),
    db()
      .select({ rank: worstRank })
      .from(checks)
      .where(and(inArray(checks.projectId, projectIds), isNull(checks.archivedAt))),
    countOpenIncidents(projectIds),
    isWorkerRunning(),
    configErrorSetting.readFresh(db()),
    readRankBesideChecks(and(inArray(services.projectId, projectIds), isNull(services.environment))),
    readHostTrouble(projectIds),
  ]);
  const status = statusOfRank(Math.min(rank, worst!.rank));
  const isCritical = [...trouble.values()].some(({ severity }) => severity === 'critical');
  const hostStatus = isCritical ? 'down' : trouble.size > 0 ? 'degraded' : 'up';
  return { project: project!, status, hostStatus, openIncidents, workerRunning, configError };
}
