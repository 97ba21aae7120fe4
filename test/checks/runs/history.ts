import { eq } from 'drizzle-orm';
import { projects } from '@/lib/access/schema';
import { forgetRuns } from '@/lib/checks/runs/forget';
import { expireRuns, rollUpRuns } from '@/lib/checks/runs/roll-up';
import { checks } from '@/lib/checks/schema';
import { db, transaction } from '@/lib/platform/database/client';
import { newId } from '@/lib/platform/ids';
import { compactSeries } from '@/lib/series/compact';
import { services } from '@/lib/services/schema';

const configured = { source: 'panel', createdAt: 0 };

export async function addService(projectId = newId()) {
  const id = newId();
  await db()
    .insert(projects)
    .values({ id: projectId, name: projectId, ...configured })
    .onConflictDoNothing();
  await db()
    .insert(services)
    .values({ id, projectId, name: id, ...configured });
  return { serviceId: id, projectId };
}

export async function addCheck(service) {
  const id = newId();
  const definition = { name: id, kind: 'http', sealedInput: '', status: 'pending', statusSince: 0 };
  const [{ serial }] = await db()
    .insert(checks)
    .values({ id, ...service, ...definition, ...configured })
    .returning();
  return { id, serial, ...service };
}

export async function moveCheck(check, service) {
  await db().update(checks).set(service).where(eq(checks.id, check.id));
  Object.assign(check, service);
}

export function deleteCheck(check) {
  return transaction(async (tx) => {
    await forgetRuns(tx, [check]);
    await tx.delete(checks).where(eq(checks.id, check.id));
  });
}

export async function runJobs() {
  await rollUpRuns();
  await compactSeries();
  await expireRuns();
}
