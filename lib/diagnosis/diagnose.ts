import PQueue from 'p-queue';
import type { Diagnosis } from '@/lib/incidents/cause';
import { now } from '@/lib/platform/clock';
import { Problem } from '@/lib/platform/http/problem';
import { processWide } from '@/lib/platform/process-wide';
import { forEachPaced } from '@/lib/platform/storage/pace';
import type { Examination } from './clue';
import { EXAMINERS } from './evidence/registry';
import { gatherFacts } from './facts';
import { conclude } from './conclude';
import { readScope } from './read-scope';
import type { Question } from './scope';
import { findSymptom } from './symptom/find';

const MOST_WAITING = 50;

const running = processWide('diagnoses', () => new PQueue({ concurrency: 2 }));

/** The same facts always give the same diagnosis. It pauses so that checks and ingest can run. */
async function run(question: Question): Promise<Diagnosis> {
  const facts = await gatherFacts(await readScope(question));
  const symptom = findSymptom(facts);
  const examinations: Examination[] = [];
  await forEachPaced(EXAMINERS, (examine) => examinations.push(examine(facts, symptom)));
  return { ...conclude(facts, symptom, examinations), madeAt: now() };
}

export async function diagnose(question: Question): Promise<Diagnosis> {
  if (running.size >= MOST_WAITING)
    throw new Problem(429, 'too many diagnoses are waiting; try again in a minute');
  return running.add(() => run(question));
}
