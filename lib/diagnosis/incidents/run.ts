import { setTimeout as pause } from 'node:timers/promises';
import type { Diagnosis } from '@/lib/incidents/cause';
import { withIncidentsLocked } from '@/lib/incidents/lock';
import { log } from '@/lib/platform/log';
import { questionOfIncident } from '../question';
import type { Question } from '../scope';
import { claimJob, finishJob, LEASE_MS, type Job } from './agenda';
import { writeCause } from './store-cause';

export type Diagnose = (question: Question) => Promise<Diagnosis>;

const DEADLINE_MS = LEASE_MS / 2;

async function attempt(job: Job, diagnose: Diagnose): Promise<Diagnosis | null> {
  const ended = new AbortController();
  const deadline = pause(DEADLINE_MS, null, { signal: ended.signal, ref: false }).then(() => {
    throw new Error('it took too long');
  });
  try {
    return await Promise.race([questionOfIncident(job).then(diagnose), deadline]);
  } catch (err) {
    log.error({ err, incident: job.id }, 'an incident could not be diagnosed');
    return null;
  } finally {
    ended.abort();
  }
}

/** Diagnoses one incident that is due, and resolves to whether there was one. */
export async function diagnoseNext(diagnose: Diagnose, { awaitedOnly = false } = {}): Promise<boolean> {
  const job = await claimJob({ awaitedOnly });
  if (!job) return false;
  const found = await attempt(job, diagnose);
  await withIncidentsLocked(job.projectId, async (tx) => {
    if (found) await writeCause(tx, job, found);
    await finishJob(tx, job);
  });
  return true;
}
