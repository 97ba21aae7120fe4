import { eq } from 'drizzle-orm';
import type { Diagnosis } from '@/lib/incidents/cause';
import { now } from '@/lib/platform/clock';
import { lock, transaction, type Database } from '@/lib/platform/database/client';
import { HOUR, MINUTE } from '@/lib/platform/duration';
import { publish } from '@/lib/platform/live/events';
import { findingsOf, gistOf } from './findings';
import { rewordings } from './schema';
import { modelSetting } from './settings';

export const REWORDINGS_TOPIC = 'rewordings';

const MOST_FOR_AN_INCIDENT = 5;
/** In a project, for incidents and for services each. */
const MOST_AN_HOUR = 30;
/** Longer than a call can take. */
const RETRY_AFTER_MS = 2 * MINUTE;
/** A service's symptoms that began within one such stretch count as the same trouble. */
const SAME_TROUBLE_MS = 10 * MINUTE;

type Subject = { projectId: string } & ({ incidentId: string } | { incidentId: null; trouble: string });

async function hasRoom(tx: Database, { projectId, incidentId }: Subject): Promise<boolean> {
  await lock(tx, `rewordings:${projectId}`);
  const [{ own, lately }] = await tx.$client<[{ own: number; lately: number }]>`
    select (select coalesce(sum(calls), 0) from rewordings where incident_id = ${incidentId}::text) as own,
      coalesce(sum(calls), 0) as lately
    from rewordings where project_id = ${projectId} and asked_at > ${now() - HOUR}::bigint
      and (incident_id is null) = ${incidentId === null}::boolean`;
  return own < MOST_FOR_AN_INCIDENT && lately < MOST_AN_HOUR;
}

/** The prose for these findings if it is written; otherwise null, and a worker is asked for it. */
export async function askForProse(
  tx: Database,
  subject: Subject,
  diagnosis: Diagnosis,
): Promise<Diagnosis['prose']> {
  if (diagnosis.causes.length === 0 || !(await modelSetting.readFresh(tx))) return null;
  const { projectId, incidentId } = subject;
  const gist = gistOf(subject.incidentId === null ? subject.trouble : subject.incidentId, diagnosis);
  const [known] = await tx.select().from(rewordings).where(eq(rewordings.gist, gist));
  if (known && (known.prose || known.waiting || now() - known.askedAt < RETRY_AFTER_MS)) return known.prose;
  if (!(await hasRoom(tx, subject))) return null;
  const asked = {
    findings: findingsOf(diagnosis),
    askedAt: now(),
    calls: (known?.calls ?? 0) + 1,
    waiting: true,
  };
  await tx
    .insert(rewordings)
    .values({ gist, projectId, incidentId, ...asked })
    .onConflictDoUpdate({
      target: rewordings.gist,
      set: asked,
      setWhere: eq(rewordings.calls, asked.calls - 1),
    });
  await publish(tx, REWORDINGS_TOPIC, projectId);
  return null;
}

/** Never waits for the model: the prose comes with a later request, of which the live key `diagnosis` tells. */
export async function withProse(
  service: { id: string; projectId: string },
  diagnosis: Diagnosis,
): Promise<Diagnosis> {
  if (!(await modelSetting.read())) return diagnosis;
  const began = Math.floor((diagnosis.symptom?.began ?? diagnosis.examined.to) / SAME_TROUBLE_MS);
  const subject = { projectId: service.projectId, incidentId: null, trouble: `${service.id} ${began}` };
  return { ...diagnosis, prose: await transaction((tx) => askForProse(tx, subject, diagnosis)) };
}
