import { and, desc, eq, isNull, sql } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { transaction, type Database } from '@/lib/platform/database/client';
import { MINUTE } from '@/lib/platform/duration';
import { invalid } from '@/lib/platform/http/problem';
import { invalidate } from '@/lib/platform/live/invalidate';
import { ensureServices } from '@/lib/services/ensure';
import { services } from '@/lib/services/schema';
import type { ChangeInput, DeployInput } from './fields';
import { KEPT_MS } from './prune';
import { recordReport, type Recorded } from './record';
import { API, deployOf } from './report';

const CLOCK_SKEW_MS = 5 * MINUTE;

function timeOf(given: number | null | undefined): number {
  const time = now();
  if (!given) return time;
  if (given > time + CLOCK_SKEW_MS)
    throw invalid('ts', 'is in the future; give milliseconds since 1970, or leave it out for now');
  if (given < time - KEPT_MS)
    throw invalid('ts', 'is over 400 days ago, which is longer than changes are kept');
  return Math.min(given, time);
}

/** A twin in other letter case would keep the change from the service's charts and alerts. */
async function serviceIdOf(tx: Database, projectId: string, name: string) {
  const [known] = await tx
    .select({ id: services.id })
    .from(services)
    .where(
      and(
        eq(services.projectId, projectId),
        isNull(services.archivedAt),
        sql`lower(${services.name}) = lower(${name})`,
      ),
    )
    .orderBy(desc(eq(services.name, name)), services.name)
    .limit(1)
    .for('key share');
  return known?.id ?? (await ensureServices(tx, projectId, [name], 'panel')).get(name);
}

export async function markChange(projectId: string, input: ChangeInput & { version?: string | null }) {
  const { service, ts: given, ...told } = input;
  const ts = timeOf(given);
  const kind = told.kind ?? 'change';
  // Without a time of its own, no later call can be the very same one.
  const event = JSON.stringify([API, given ?? crypto.randomUUID(), kind, told.version ?? told.title]);
  return transaction(async (tx): Promise<Recorded> => {
    const serviceId = service && (await serviceIdOf(tx, projectId, service));
    const place = { projectId, serviceId: serviceId ?? null };
    const recorded = await recordReport(tx, place, { ...told, kind, ts, event, sender: API });
    if (service && recorded.isNew) await invalidate(tx, projectId, ['services', 'overview']);
    return recorded;
  });
}

export function markDeploy(projectId: string, input: DeployInput): Promise<Recorded> {
  return markChange(projectId, { ...input, ...deployOf(input.version) });
}
