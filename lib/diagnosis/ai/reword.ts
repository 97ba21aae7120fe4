import { eq } from 'drizzle-orm';
import type { Diagnosis } from '@/lib/incidents/cause';
import { invalidateIncidents } from '@/lib/incidents/invalidate';
import { withIncidentsLocked } from '@/lib/incidents/lock';
import { incidents } from '@/lib/incidents/schema';
import { now } from '@/lib/platform/clock';
import { db, transaction, type Database } from '@/lib/platform/database/client';
import { storable } from '@/lib/platform/database/storable';
import { HOUR } from '@/lib/platform/duration';
import { invalidate } from '@/lib/platform/live/invalidate';
import { callModel } from './call-model';
import { gistOf } from './findings';
import { rewordings } from './schema';
import { modelSetting, openModel, recordCall } from './settings';

const LONGEST_ERROR = 300;

type Asked = Pick<typeof rewordings.$inferSelect, 'gist' | 'projectId' | 'incidentId' | 'findings'>;

// No lease: a call that dies with its worker has failed, and a later diagnosis asks again.
async function takeNext(): Promise<Asked | undefined> {
  const [asked] = await db().$client<Asked[]>`
    update rewordings set waiting = false
    where gist = (select gist from rewordings where waiting order by asked_at desc limit 1 for update skip locked)
    returning gist, project_id as "projectId", incident_id as "incidentId", findings`;
  return asked;
}

async function storeProse(tx: Database, { gist, projectId, incidentId }: Asked, prose: Diagnosis['prose']) {
  await tx.update(rewordings).set({ prose }).where(eq(rewordings.gist, gist));
  if (incidentId === null) return invalidate(tx, projectId, ['diagnosis']);
  const wanted = eq(incidents.id, incidentId);
  const [incident] = await tx.select({ cause: incidents.cause }).from(incidents).where(wanted);
  if (!incident?.cause || gistOf(incidentId, incident.cause) !== gist) return;
  await tx
    .update(incidents)
    .set({ cause: { ...incident.cause, prose } })
    .where(wanted);
  await invalidateIncidents(tx, projectId, [incidentId]);
}

/** Has the model reword one set of findings, and resolves to whether any was waiting. */
export async function rewordNext(): Promise<boolean> {
  const asked = await takeNext();
  if (!asked) return false;
  await db().$client`
    delete from rewordings where incident_id is null and not waiting and asked_at < ${now() - HOUR}::bigint`;
  const setting = await modelSetting.readFresh(db());
  if (!setting) return true;
  let text: string;
  try {
    text = await callModel(openModel(setting), asked.findings);
  } catch (error) {
    const words = storable(error instanceof Error ? error.message : String(error), LONGEST_ERROR);
    await transaction((tx) => recordCall(tx, words));
    return true;
  }
  await withIncidentsLocked(asked.projectId, (tx) => storeProse(tx, asked, { text, model: setting.model }));
  await transaction((tx) => recordCall(tx, null));
  return true;
}
