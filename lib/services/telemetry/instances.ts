import { and, eq, gte } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { MINUTE } from '@/lib/platform/duration';
import { serviceInstances } from '../schema';

const RUNNING_MS = 10 * MINUTE;
const MOST_LISTED = 200;

export function readRunningInstances(serviceId: string) {
  const { name, host, version, lastSeenAt } = serviceInstances;
  return db()
    .select({ name, host, version })
    .from(serviceInstances)
    .where(and(eq(serviceInstances.serviceId, serviceId), gte(lastSeenAt, now() - RUNNING_MS)))
    .orderBy(name)
    .limit(MOST_LISTED);
}
